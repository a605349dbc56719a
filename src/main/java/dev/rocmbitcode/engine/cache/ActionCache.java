package dev.rocmbitcode.engine.cache;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.ChecksummedRecords;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.state.Fingerprints;
import dev.rocmbitcode.engine.state.InputSet;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks up and stores cache entries, in two levels. An action's cache key leads to candidates: the lists of inputs that
 * earlier runs discovered. The key and the current values of one candidate's inputs lead to a cache entry, whose files
 * are stored by content digest.
 */
public final class ActionCache implements Closeable {
    private static final int CANDIDATES = 16;
    private static final long ENTRY_LIMIT = 64 << 20;

    private final List<Store> stores;
    private final Fingerprints fingerprints;
    private final Map<String, InputSet> evaluated = new ConcurrentHashMap<>();
    private final Map<String, Store> origins = new ConcurrentHashMap<>();
    private final Set<String> saved = ConcurrentHashMap.newKeySet();
    private @Nullable ExecutorService uploads;

    public ActionCache(List<Store> stores, Fingerprints fingerprints) {
        this.stores = stores;
        this.fingerprints = fingerprints;
    }

    public boolean isOn() {
        return !stores.isEmpty();
    }

    /** Looks up a cache entry and, on a hit, writes its outputs to the given files. */
    public Optional<CacheEntry> restore(String key, List<Path> files) throws IOException {
        for (Store store : stores) {
            List<String> candidates = candidates(store, key);
            // An action that discovers nothing has no list of candidates, and its key leads straight to its entry.
            for (String candidate : candidates.isEmpty() ? List.of("") : candidates) {
                List<InputSet> sets = evaluate(store, candidate);
                CacheEntry result = sets == null ? null : result(store, key, sets);
                if (result != null && result.blobs().size() == files.size() && fetch(store, result, files)) {
                    origins.put(key, store);
                    return Optional.of(result);
                }
            }
        }
        return Optional.empty();
    }

    /** The candidates for a key. Each is the space-separated digests of its lists of input names. */
    private List<String> candidates(Store store, String key) {
        ChecksummedRecords.In entry = read(store, name("inputs", key));
        return entry == null ? List.of() : entry.texts();
    }

    private @Nullable List<InputSet> evaluate(Store store, String candidate) throws IOException {
        List<InputSet> sets = new ArrayList<>();
        for (String list : candidate.isEmpty() ? List.<String>of() : List.of(candidate.split(" ", -1))) {
            InputSet set = evaluated.get(list);
            if (set == null) {
                ChecksummedRecords.In entry = read(store, name("lists", list));
                if (entry == null) {
                    return null;
                }
                set = fingerprints.evaluate(entry.texts());
                evaluated.put(list, set);
            }
            sets.add(set);
        }
        return sets;
    }

    private @Nullable CacheEntry result(Store store, String key, List<InputSet> sets) {
        ChecksummedRecords.In entry = read(store, resultName(key, sets));
        if (entry == null) {
            return null;
        }
        List<Blob> blobs = new ArrayList<>();
        for (int count = entry.number(); count > 0; count--) {
            blobs.add(new Blob(entry.text(), Long.parseLong(entry.text())));
        }
        return new CacheEntry(sets, blobs, entry.text(), entry.text(), entry.number());
    }

    private static boolean fetch(Store store, CacheEntry result, List<Path> files) throws IOException {
        for (int i = 0; i < files.size(); i++) {
            Blob blob = result.blobs().get(i);
            String name = name("files", blob.digest());
            try (InputStream in = store.open(name, blob.size());
                    OutputStream out = Files.newOutputStream(files.get(i))) {
                if (in == null) {
                    return false;
                }
                if (!Sha256.copy(in, out).equals(blob.digest())) {
                    store.damaged(name);
                    return false;
                }
            }
        }
        return true;
    }

    /** Saves a cache entry to each writable store, except the one that it was restored from. */
    public void save(String key, CacheEntry result, List<Path> files) {
        Store origin = origins.remove(key);
        for (Store store : stores) {
            if (!store.isWritable() || store.equals(origin)) {
                continue;
            }
            if (store.isSlow()) {
                uploads().execute(() -> save(store, key, result, files));
            } else {
                save(store, key, result, files);
            }
        }
    }

    /** Writes the files before the entry that refers to them, so that a reader never finds an incomplete entry. */
    private void save(Store store, String key, CacheEntry result, List<Path> files) {
        ChecksummedRecords.Out entry =
                entry(resultName(key, result.discovered())).number(files.size());
        for (int i = 0; i < files.size(); i++) {
            Blob blob = result.blobs().get(i);
            Path file = files.get(i);
            if (!putOnce(store, name("files", blob.digest()), out -> Files.copy(file, out))) {
                return;
            }
            entry.text(blob.digest()).text(String.valueOf(blob.size()));
        }
        StringJoiner candidate = new StringJoiner(" ");
        for (InputSet set : result.discovered()) {
            String list = Sha256.of(set.values().keySet());
            String name = name("lists", list);
            putOnce(
                    store,
                    name,
                    out -> out.write(entry(name).texts(set.values().keySet()).frame()));
            candidate.add(list);
        }
        byte[] bytes = entry.text(result.messages())
                .text(result.summary())
                .number((int) result.millis())
                .frame();
        store.put(resultName(key, result.discovered()), out -> out.write(bytes));
        if (!result.discovered().isEmpty()) {
            addCandidate(store, key, candidate.toString());
        }
    }

    private void addCandidate(Store store, String key, String candidate) {
        List<String> known = candidates(store, key);
        if (!known.contains(candidate)) {
            List<String> newest = Stream.concat(Stream.of(candidate), known.stream())
                    .limit(CANDIDATES)
                    .toList();
            String name = name("inputs", key);
            store.put(name, out -> out.write(entry(name).texts(newest).frame()));
        }
    }

    /**
     * Stores an item unless the store has it. A local store is written once per build even if it does, which costs
     * little and repairs damage that has not been noticed yet.
     */
    private boolean putOnce(Store store, String name, AtomicFiles.Content content) {
        boolean present = (store.isSlow() || !saved.add(name)) && store.has(name);
        return present || store.put(name, content);
    }

    /** Starts a stored item with its own name, so that a reader notices if a server returns the wrong item. */
    private static ChecksummedRecords.Out entry(String name) {
        return new ChecksummedRecords.Out().text(name);
    }

    private static ChecksummedRecords.@Nullable In read(Store store, String name) {
        try (InputStream in = store.open(name, ENTRY_LIMIT)) {
            if (in == null) {
                return null;
            }
            List<ChecksummedRecords.In> frames =
                    ChecksummedRecords.read(ByteBuffer.wrap(in.readNBytes((int) ENTRY_LIMIT)));
            if (frames.size() == 1 && frames.get(0).text().equals(name)) {
                return frames.get(0);
            }
        } catch (IOException unreadable) {
            // An entry that cannot be read is no better than a damaged one.
        }
        store.damaged(name);
        return null;
    }

    private static String resultName(String key, List<InputSet> sets) {
        Sha256 digest = new Sha256().add(key);
        sets.forEach(set -> digest.add(set.id()));
        return name("results", digest.hex());
    }

    private static String name(String kind, String digest) {
        // The digest may come from an untrusted cache entry and becomes part of a path, so it is validated.
        String safe = digest.length() == 64 && digest.chars().allMatch(HexFormat::isHexDigit) ? digest : "0".repeat(64);
        return "v1/" + kind + "/" + safe.substring(0, 2) + "/" + safe;
    }

    private synchronized ExecutorService uploads() {
        if (uploads == null) {
            uploads = Executors.newSingleThreadExecutor();
        }
        return uploads;
    }

    /** Waits for uploads. A slow store gives up by itself, which bounds the wait. */
    @Override
    public void close() {
        ExecutorService started;
        synchronized (this) {
            started = uploads;
        }
        if (started != null) {
            started.shutdown();
            try {
                started.awaitTermination(1, TimeUnit.HOURS);
            } catch (InterruptedException e) {
                started.shutdownNow();
                Thread.currentThread().interrupt();
            }
        }
        stores.forEach(Store::finish);
    }
}
