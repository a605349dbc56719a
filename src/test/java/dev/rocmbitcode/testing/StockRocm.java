package dev.rocmbitcode.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of the toolchain in AMD's layout, which a test may change. */
public record StockRocm(Path root) {

    public static StockRocm copyTo(Path root) throws IOException {
        Path original = Llvm.V19.root();
        // Writing to a copy that links to Debian's folder would change the system's LLVM.
        assertThat(Llvm.V19.bin().toRealPath())
                .as("the tree has its own programs; run scripts/toolchains")
                .startsWith(original.toRealPath());
        Files.createDirectories(root.getParent());
        Programs.run(root.getParent(), "cp", "-a", original + "/.", root);
        return new StockRocm(root);
    }

    /** A file among LLVM's programs. */
    public Path llvm(String name) {
        return root.resolve("lib/llvm/bin").resolve(name);
    }

    /** Writes an executable shell script, in place of any file or link that is there. */
    public static Path script(Path file, String body) throws IOException {
        Files.createDirectories(file.getParent());
        Files.deleteIfExists(file);
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    public static Path link(Path link, Path target) throws IOException {
        Files.createDirectories(link.getParent());
        return Files.createSymbolicLink(link, target);
    }
}
