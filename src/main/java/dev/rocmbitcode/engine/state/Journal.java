package dev.rocmbitcode.engine.state;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.ChecksummedRecords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The log of what earlier builds in one output folder did. Each journal entry is appended before its outputs are put in
 * place, so a build that is killed keeps its progress and leaves no file that the next one does not know.
 */
public final class Journal {
    private static final int SET = 1;
    private static final int RESULT = 2;
    private static final int STAMPS = 3;

    private final Path file;
    private final Map<String, JournalEntry> results = new LinkedHashMap<>();
    private final Map<String, InputSet> sets = new HashMap<>();
    private Map<String, Fingerprints.Seen> stamps = new HashMap<>();
    private final Set<Output> outputs = new HashSet<>();
    private final Set<String> outputNames = new HashSet<>();
    private long soundBytes;
    private boolean untidy;

    private record Output(String name, String digest) {}

    public Journal(Path directory) throws IOException {
        // The number is the format version: a new format must use a new file name.
        file = directory.resolve("journal-1");
        ByteBuffer bytes = ByteBuffer.wrap(Files.exists(file) ? Files.readAllBytes(file) : new byte[0]);
        for (ChecksummedRecords.In frame : ChecksummedRecords.read(bytes)) {
            load(frame);
        }
        // A damaged tail is not repaired yet: on a full disk, the build must still get far enough to remove its
        // outdated libraries.
        soundBytes = bytes.position();
        untidy = bytes.hasRemaining();
    }

    private void load(ChecksummedRecords.In in) {
        int type = in.number();
        if (type == SET) {
            InputSet set = new InputSet(in.text(), in.map(new TreeMap<>()));
            sets.put(set.id(), set);
        } else if (type == RESULT) {
            JournalEntry result = new JournalEntry(
                    in.text(),
                    in.text(),
                    in.number() == 1,
                    in.text(),
                    in.map(new LinkedHashMap<>()),
                    in.texts(),
                    in.map(new LinkedHashMap<>()),
                    in.number(),
                    in.text());
            add(result);
        } else {
            List<String> fields = in.texts();
            for (int i = 0; i < fields.size(); i += 3) {
                stamps.put(fields.get(i), new Fingerprints.Seen(fields.get(i + 1), fields.get(i + 2), true));
            }
        }
    }

    private void add(JournalEntry result) {
        results.put(result.id(), result);
        outputNames.addAll(result.outputs().keySet());
        result.outputs().forEach((name, digest) -> outputs.add(new Output(name, digest)));
    }

    /**
     * Whether a build wrote this content to this file. Superseded entries count too, because a build can be killed
     * after it records a file and before it moves the file into place.
     */
    public synchronized boolean wrote(String name, String digest) {
        return outputs.contains(new Output(name, digest));
    }

    /** Whether a build has written a file of this name, whatever it holds now. */
    public synchronized boolean wrote(String name) {
        return outputNames.contains(name);
    }

    public synchronized @Nullable JournalEntry result(String id) {
        return results.get(id);
    }

    public synchronized List<JournalEntry> results() {
        return List.copyOf(results.values());
    }

    public synchronized InputSet set(String id) {
        return requireNonNull(sets.get(id));
    }

    public synchronized Map<String, Fingerprints.Seen> stamps() {
        return stamps;
    }

    public synchronized void record(JournalEntry result, List<InputSet> discovered) throws IOException {
        untidy = true;
        Map<String, InputSet> unknown = new LinkedHashMap<>();
        discovered.stream().filter(set -> !sets.containsKey(set.id())).forEach(set -> unknown.put(set.id(), set));
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        unknown.values().forEach(set -> frames.writeBytes(encode(set)));
        frames.writeBytes(encode(result));
        append(frames.toByteArray());
        sets.putAll(unknown);
        add(result);
    }

    /** Appends after the last valid record, overwriting any damaged tail, since reading stops at the first damage. */
    private void append(byte[] frames) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.truncate(soundBytes).position(soundBytes);
            Channels.newOutputStream(channel).write(frames);
        }
        soundBytes += frames.length;
    }

    public synchronized void forget(String id) {
        results.remove(id);
        untidy = true;
    }

    public synchronized void remember(Map<String, Fingerprints.Seen> newStamps) {
        stamps = newStamps;
        untidy = true;
    }

    /** Rewrites the file without what has been superseded, if this build added to it. */
    public synchronized void tidy() throws IOException {
        if (untidy) {
            compact();
        }
    }

    private void compact() throws IOException {
        Set<String> written = new HashSet<>();
        List<String> fields = new ArrayList<>();
        stamps.forEach((name, seen) -> fields.addAll(List.of(name, seen.digest(), seen.stamp())));
        AtomicFiles.write(file, out -> {
            for (JournalEntry result : results.values()) {
                for (String id : result.discovered()) {
                    if (written.add(id)) {
                        out.write(encode(set(id)));
                    }
                }
                out.write(encode(result));
            }
            out.write(new ChecksummedRecords.Out().number(STAMPS).texts(fields).frame());
        });
        soundBytes = Files.size(file);
        sets.keySet().retainAll(written);
        untidy = false;
    }

    private static byte[] encode(InputSet set) {
        return new ChecksummedRecords.Out()
                .number(SET)
                .text(set.id())
                .map(set.values())
                .frame();
    }

    private static byte[] encode(JournalEntry result) {
        return new ChecksummedRecords.Out()
                .number(RESULT)
                .text(result.id())
                .text(result.scope())
                .number(result.published() ? 1 : 0)
                .text(result.recipe())
                .map(result.inputs())
                .texts(result.discovered())
                .map(result.outputs())
                .number((int) Math.min(Integer.MAX_VALUE, result.millis()))
                .text(result.summary())
                .frame();
    }
}
