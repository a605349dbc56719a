package dev.rocmbitcode.mojo;

import dev.rocmbitcode.engine.LocalStore;
import dev.rocmbitcode.engine.RemoteStore;
import dev.rocmbitcode.engine.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** The caches that a build may use. */
record Caches(BuildEnvironment machine, long capacity, Optional<MavenTransport> remote, boolean push) {

    /** Stores for one run of the engine, nearest first. */
    List<Store> open() {
        MavenModule module = machine.module();
        List<Store> stores = new ArrayList<>();
        machine.cache().ifPresent(folder -> {
            stores.add(new LocalStore(folder, capacity, module::warnOnce));
            remote.ifPresent(transport -> {
                if (module.session().isOffline()) {
                    module.infoOnce("Maven is offline, so the remote cache is not used");
                } else {
                    AtomicBoolean abandoned = module.shared("abandoned " + transport.address(), AtomicBoolean::new);
                    stores.add(new RemoteStore(transport.address(), transport, push, abandoned, module.log()::warn));
                }
            });
        });
        return stores;
    }
}
