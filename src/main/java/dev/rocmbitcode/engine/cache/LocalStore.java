package dev.rocmbitcode.engine.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.AtomicFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A cache folder that any number of builds share. Past its size, it drops the entries least recently used. */
public final class LocalStore implements Store {
    /** The folder that the names of all entries start with. */
    public static final String FOLDER = "v1";

    private static final Pattern OURS = Pattern.compile("[0-9a-f]{64}|\\.[0-9a-f]+\\.partial");
    private static final long BLOCK = 4096;

    private final Path directory;
    private final long capacity;
    private final Consumer<String> warn;
    private final AtomicLong added = new AtomicLong();
    private final AtomicBoolean writable = new AtomicBoolean(true);

    private record Entry(File file, long used, long size) {}

    public LocalStore(Path directory, long capacity, Consumer<String> warn) {
        this.directory = directory;
        this.capacity = capacity;
        this.warn = warn;
    }

    @Override
    public @Nullable InputStream open(String name, long limit) {
        try {
            return has(name) ? Files.newInputStream(directory.resolve(name)) : null;
        } catch (IOException evictedMeanwhile) {
            return null;
        }
    }

    @Override
    public boolean has(String name) {
        File file = directory.resolve(name).toFile();
        boolean unused = file.setLastModified(System.currentTimeMillis());
        return file.isFile();
    }

    @Override
    public boolean put(String name, AtomicFiles.Content content) {
        try {
            AtomicFiles.write(directory.resolve(name), content);
            added.addAndGet(onDisk(directory.resolve(name).toFile()));
            return true;
        } catch (IOException e) {
            giveUp(e);
            return false;
        }
    }

    private void giveUp(IOException cause) {
        if (writable.getAndSet(false)) {
            warn.accept(BuildException.of("write to the cache at " + directory, cause)
                            .getMessage() + " The build goes on without adding to it.");
        }
    }

    @Override
    public void damaged(String name) {
        boolean unused = directory.resolve(name).toFile().delete();
    }

    @Override
    public boolean isWritable() {
        return writable.get();
    }

    @Override
    public boolean isSlow() {
        return false;
    }

    /** Adds this build's bytes to a running total, and walks the folder only when that passes the capacity. */
    @Override
    public void finish() {
        long bytes = added.getAndSet(0);
        if (bytes == 0) {
            return;
        }
        Path tally = directory.resolve(FOLDER).resolve("size");
        try {
            // Appends need no lock. Builds that race can only make the total inexact, and each walk corrects it.
            Files.writeString(tally, bytes + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            List<String> lines = Files.readAllLines(tally, ISO_8859_1);
            boolean trusted = lines.size() < 200 && lines.stream().allMatch(line -> line.matches("\\d{1,15}"));
            if (!trusted
                    || lines.size() == 1
                    || lines.stream().mapToLong(Long::parseLong).sum() > capacity) {
                AtomicFiles.write(tally, (evict() + "\n").getBytes(ISO_8859_1));
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    /**
     * Shrinks an overfull cache to 90% of its capacity, so that the next builds need not evict. Returns the new size.
     */
    private long evict() {
        List<Entry> entries = new ArrayList<>();
        collect(directory.resolve(FOLDER).toFile(), entries);
        long size = entries.stream().mapToLong(Entry::size).sum();
        long goal = size > capacity ? capacity / 10 * 9 : size;
        entries.sort(Comparator.comparingLong(Entry::used));
        for (Entry entry : entries) {
            if (size > goal && entry.file.delete()) {
                size -= entry.size;
            }
        }
        return size;
    }

    /** Avoids Files.walk, which throws if another build evicts a file during the walk. */
    private static void collect(File folder, List<Entry> entries) {
        for (File file : requireNonNullElse(folder.listFiles(), new File[0])) {
            if (OURS.matcher(file.getName()).matches()) {
                entries.add(new Entry(file, file.lastModified(), onDisk(file)));
            } else {
                collect(file, entries);
            }
        }
    }

    private static long onDisk(File file) {
        return (file.length() + BLOCK - 1) / BLOCK * BLOCK;
    }
}
