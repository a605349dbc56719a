package dev.rocmbitcode.toolchain;

import dev.rocmbitcode.io.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Computes a digest of everything that affects a toolchain's output, since its version text is not enough. */
final class ToolchainFingerprint {
    private final RecordingFileSystem fileSystem;
    private final Path root;
    private final Sha256 digest = new Sha256();
    private final Set<Path> hashed = new HashSet<>();

    ToolchainFingerprint(RecordingFileSystem fileSystem, Path root) {
        this.fileSystem = fileSystem;
        this.root = root;
    }

    /** Adds text, without the install's path, so that a copy of it elsewhere has the same digest. */
    void addText(String text) {
        digest.add(text.replace(root.toString(), ""));
    }

    /** Adds the name and the content of each file that exists. */
    void addFiles(Collection<Path> files) throws IOException {
        for (Path file : files) {
            if (fileSystem.isFile(file) && hashed.add(RecordingFileSystem.real(file))) {
                digest.add(String.valueOf(file.getFileName())).add(Sha256.of(file));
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
