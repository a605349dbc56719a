package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Computes a digest of everything that affects a toolchain's output, since its version text is not enough. */
final class ToolchainFingerprint {

    private final RecordingFileSystem fileSystem;
    private final Path root;
    private final Sha256 digest = new Sha256();
    private final Set<Path> hashed = new HashSet<>();
    private final Map<Path, CompletableFuture<String>> digests = new HashMap<>();

    ToolchainFingerprint(RecordingFileSystem fileSystem, Path root) {
        this.fileSystem = fileSystem;
        this.root = root;
    }

    /** Adds text, without the install's path, so that a copy of it elsewhere has the same digest. */
    void addText(String text) {
        digest.add(text.replace(root.toString(), ""));
    }

    /** Starts to hash files that will be added, as LLVM's programs are large. */
    void startHashing(Collection<Path> files) {
        files.forEach(file -> digests.computeIfAbsent(
                RecordingFileSystem.real(file), real -> CompletableFuture.supplyAsync(() -> hash(real))));
    }

    private static String hash(Path file) {
        try {
            return Sha256.of(file);
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** Adds the name and the content of each file that exists. */
    void addFiles(Collection<Path> files) throws IOException {
        for (Path file : files) {
            Path real = RecordingFileSystem.real(file);
            if (fileSystem.isFile(file) && hashed.add(real)) {
                // If hashing has failed in the background, doing it here reports why.
                String hex = digests.getOrDefault(real, CompletableFuture.completedFuture(""))
                        .join();
                digest.add(String.valueOf(file.getFileName())).add(hex.isEmpty() ? Sha256.of(real) : hex);
            }
        }
    }

    /**
     * Adds a command that clang's driver has run. It names the real compiler, whatever launcher stands in front of
     * that, and it shows each argument and file that a wrapper or a configuration file has put in.
     */
    void addCommand(List<String> words) throws IOException {
        for (String word : words) {
            addText(word);
            File named = new File(word.startsWith("-") ? word.replaceFirst("^[^=]*=", "") : word);
            if (named.isAbsolute() && named.isFile()) {
                addFiles(List.of(named.toPath()));
            }
        }
    }

    String hex() {
        return digest.hex();
    }
}
