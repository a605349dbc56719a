package dev.rocmbitcode.feature.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A sleep that ends early when the operating system reports a change in some folders, if it can. */
final class FolderEvents implements Closeable {
    private final @Nullable WatchService service = open();
    private Set<WatchKey> keys = Set.of();

    private static @Nullable WatchService open() {
        try {
            return FileSystems.getDefault().newWatchService();
        } catch (IOException limitReached) {
            return null;
        }
    }

    /** Listens to these folders and no others. Returns whether any of them is new. */
    boolean listenTo(Set<Path> folders) {
        if (service == null) {
            return false;
        }
        Set<WatchKey> wanted = new HashSet<>();
        for (Path folder : folders) {
            try {
                wanted.add(folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY));
            } catch (IOException goneOrLimitReached) {
                // Polling covers this folder.
            }
        }
        boolean more = !keys.containsAll(wanted);
        keys.stream().filter(key -> !wanted.contains(key)).forEach(WatchKey::cancel);
        keys = wanted;
        return more;
    }

    /** Sleeps until there is an event or the time is over. Returns whether there was one. */
    boolean await(Duration time) throws InterruptedException {
        if (service == null) {
            Thread.sleep(time.toMillis());
            return false;
        }
        WatchKey first = service.poll(time.toMillis(), TimeUnit.MILLISECONDS);
        for (WatchKey key = first; key != null; key = service.poll()) {
            key.pollEvents();
            key.reset();
        }
        return first != null;
    }

    @Override
    public void close() throws IOException {
        if (service != null) {
            service.close();
        }
    }
}
