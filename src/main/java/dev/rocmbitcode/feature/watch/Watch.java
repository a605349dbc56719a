package dev.rocmbitcode.feature.watch;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.engine.Listener;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds some modules, and then builds them again in a new round whenever their inputs change. */
public final class Watch {
    /** Longer than the gaps within an editor's save or between the files of "save all", and too short to notice. */
    private static final Duration QUIET = Duration.ofMillis(75);

    private static final Duration SHUTDOWN_DELAY = Duration.ofMillis(100);

    private final List<WatchedModule> modules;
    private final Poms poms;
    private final Runnable startRound;
    private final Listener log;

    /** The IDs of the modules that failed, or were held back by a failure, when they were last due. */
    private final Set<String> unbuilt = new HashSet<>();

    /** The IDs of the modules in which the last poll found a change. */
    private final Set<String> changed = new HashSet<>();

    /**
     * Takes the modules in the order in which they are built.
     *
     * @param startRound drops what the builds of the previous round have shared
     */
    public Watch(List<WatchedModule> modules, Set<Path> poms, Runnable startRound, Listener log) {
        this.modules = modules;
        this.poms = new Poms(poms);
        this.startRound = startRound;
        this.log = log;
    }

    /** Runs until the thread is interrupted or the JVM shuts down. Between rounds, no output folder is locked. */
    public void run() throws IOException {
        try (ChangeDetector detector = new ChangeDetector(this::changes, this::folders, QUIET)) {
            round(modules);
            while (!isEnding()) {
                Set<Path> paths = detector.await();
                if (changed.isEmpty()) {
                    warnOfPoms();
                } else {
                    log.note("Changed: " + Collections.min(paths)
                            + (paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more"));
                    round(due());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Whether a build has failed only because the watch is being stopped, which is not an error. A terminal sends
     * Ctrl-C to the tools too, and a tool can die before the JVM has begun to shut down, so this waits a moment.
     */
    public static boolean wasStopped() {
        try {
            Thread.sleep(SHUTDOWN_DELAY.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return isEnding();
    }

    private static boolean isEnding() {
        try {
            // Java has no other test for a shutdown, and a hook of our own could run after the tools are killed.
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return Thread.currentThread().isInterrupted();
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }

    private Map<Path, String> changes() {
        Map<Path, String> all = new HashMap<>(poms.changes());
        changed.clear();
        for (WatchedModule module : modules) {
            Map<Path, String> own = module.changes();
            if (!own.isEmpty()) {
                changed.add(module.id());
                all.putAll(own);
            }
        }
        return all;
    }

    private Set<Path> folders() {
        Set<Path> all = new HashSet<>(poms.folders());
        modules.forEach(module -> all.addAll(module.folders()));
        return all;
    }

    /**
     * The changed modules, their dependents, and all that those need. The last are checked because another build may
     * have changed or deleted their outputs.
     */
    private List<WatchedModule> due() {
        Set<String> ids = new HashSet<>();
        Set<String> causes = new HashSet<>(changed);
        do {
            for (WatchedModule module : modules) {
                if (causes.contains(module.id()) || !Collections.disjoint(module.upstream(), causes)) {
                    ids.add(module.id());
                    ids.addAll(module.upstream());
                }
            }
            // A failed module that is tried again may succeed, and then all that waited for it are due too.
        } while (causes.addAll(ids.stream().filter(unbuilt::contains).toList()));
        return modules.stream().filter(module -> ids.contains(module.id())).toList();
    }

    private void round(List<WatchedModule> due) {
        startRound.run();
        for (WatchedModule module : due) {
            if (build(module)) {
                unbuilt.remove(module.id());
            } else {
                unbuilt.add(module.id());
            }
            if (isEnding()) {
                return;
            }
        }
        warnOfPoms();
        String failures = unbuilt.isEmpty() ? "" : "Not built: " + names(unbuilt) + ". ";
        log.note(failures + "Watching for changes. Press Ctrl-C to stop.");
    }

    private boolean build(WatchedModule module) {
        Set<String> lacking = new HashSet<>(module.upstream());
        lacking.retainAll(unbuilt);
        if (!lacking.isEmpty()) {
            log.note(module.name() + " waits for " + names(lacking));
            module.postpone();
            return false;
        }
        return module.build();
    }

    private String names(Set<String> ids) {
        return modules.stream()
                .filter(module -> ids.contains(module.id()))
                .map(WatchedModule::name)
                .collect(joining(", "));
    }

    private void warnOfPoms() {
        for (Path pom : poms.outdated()) {
            log.warn(pom + " has changed. Restart rocm-bitcode:watch to use it; until then, builds use the old POM.");
        }
    }
}
