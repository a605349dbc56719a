package dev.rocmbitcode.llvm.toolchain.packed;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.FileLocks;
import dev.rocmbitcode.llvm.toolchain.DiscoveryCache;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The folder in which toolchains are unpacked, each once. A toolchain is unpacked in its final place, because its programs hold that path. So a lock
 * keeps builds apart, and a record of its files is written last. If any of those files changes, it is unpacked again.
 *
 * @param patience how long to wait for another build
 * @param log gets a line when there is something to wait for
 */
public record ToolchainStore(Path folder, Duration patience, Consumer<String> log) {
    /** Fills an empty folder. */
    interface Unpacker {
        void unpack(Path target) throws IOException;
    }

    /** The folder of a toolchain, whose name must stand for its content. */
    // The lock is only held.
    @SuppressWarnings("try")
    Path obtain(String name, Unpacker unpacker) throws IOException {
        Path target = Files.createDirectories(folder).toRealPath().resolve(name);
        DiscoveryCache<Boolean> complete = new DiscoveryCache<>(List.of(target), ".complete", Boolean.class);
        if (complete.recall().isPresent()) {
            return target;
        }
        Path file = folder.resolve(name + ".lock");
        try (FileChannel lock = FileLocks.acquire(
                        file, patience, () -> log.accept("Waiting for another build that is unpacking " + target))
                .orElseThrow(() -> new BuildException("Another build still holds " + file + " after "
                        + patience.toSeconds() + " s. End that build, or wait longer with -Drocm.timeout."))) {
            if (complete.recall().isEmpty()) {
                delete(target);
                try {
                    unpacker.unpack(Files.createDirectories(target));
                } catch (IOException | RuntimeException e) {
                    delete(target);
                    throw e;
                }
                try (Stream<Path> files = Files.walk(target)) {
                    complete.keep(true, files.filter(Files::isRegularFile).toList());
                }
            }
        }
        return target;
    }

    public boolean holds(Path file) throws IOException {
        return Files.isDirectory(folder) && file.startsWith(folder.toRealPath());
    }

    /** Deletes a folder, and follows no link. */
    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
