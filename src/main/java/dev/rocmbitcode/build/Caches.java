package dev.rocmbitcode.build;

import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.engine.cache.LocalStore;
import dev.rocmbitcode.engine.cache.RemoteStore;
import dev.rocmbitcode.engine.cache.Store;
import dev.rocmbitcode.engine.cache.Transport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * How a build uses the caches, if they are on.
 *
 * @param capacity of the local cache, in bytes
 */
public record Caches(long capacity, Optional<Remote> remote) {
    /**
     * A cache on a server.
     *
     * @param abandoned shared by the modules of one run, so that only the first of them waits for a dead server
     */
    public record Remote(String address, Transport transport, boolean push, AtomicBoolean abandoned) {}

    /** Opens the caches for one run of the engine: the local one, then the remote one if there is one. */
    List<Store> open(Path folder, Notices notices) {
        List<Store> stores = new ArrayList<>(List.of(new LocalStore(folder, capacity, notices::warnOnce)));
        remote.ifPresent(server -> stores.add(
                new RemoteStore(server.address, server.transport, server.push, server.abandoned, notices::warnOnce)));
        return stores;
    }
}
