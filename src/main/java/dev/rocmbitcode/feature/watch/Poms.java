package dev.rocmbitcode.feature.watch;

import dev.rocmbitcode.base.io.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files that the configuration was read from. They are read only once, so a change needs a restart. */
final class Poms {
    private final Map<Path, String> digests = new HashMap<>();
    private FileStates states;

    Poms(Set<Path> files) {
        files.forEach(file -> digests.put(file, digest(file)));
        states = new FileStates(digests).now();
    }

    /** The POMs that were written since the last call of {@link #outdated}; see {@link WatchedModule#changes}. */
    Map<Path, String> changes() {
        return states.changes();
    }

    Set<Path> folders() {
        return states.folders();
    }

    /** The POMs whose content is not what it was at the start. */
    List<Path> outdated() {
        states = states.now();
        return digests.keySet().stream()
                .filter(file -> !digest(file).equals(digests.get(file)))
                .sorted()
                .toList();
    }

    private static String digest(Path file) {
        try {
            return Sha256.of(file);
        } catch (IOException absentOrUnreadable) {
            return "";
        }
    }
}
