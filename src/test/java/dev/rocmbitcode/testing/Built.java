package dev.rocmbitcode.testing;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a real Maven run has left in a project's folder. */
public record Built(Path directory, Llvm llvm) {

    public Built(File basedir, String rocm) {
        this(basedir.toPath(), Llvm.at(rocm));
    }

    public Path output(String name) {
        return directory.resolve("target/rocm-bitcode").resolve(name);
    }

    public List<String> files(String folder) {
        return Stream.of(requireNonNullElse(output(folder).toFile().list(), new String[0]))
                .sorted()
                .toList();
    }

    public Ir ir(String library) {
        return llvm.ir(output("lib/" + library));
    }

    public List<String> symbols(String library) {
        return llvm.visibleSymbols(output("lib/" + library));
    }

    /** The log that the invoker keeps. */
    public String log() throws IOException {
        return Files.readString(directory.resolve("build.log"));
    }

    /** Asserts that a kernel links with a library in both ways, into a complete code object with the calls inlined. */
    public void assertConsumable(String library, String target, String source, String kernel) {
        Path file = output("lib/" + library);
        Path path = directory.resolve(source);
        CodeObject.byLlvmLink(llvm, target, path, List.of(file), output("include"))
                .assertInlinedInto(kernel);
        CodeObject.byBuiltinBitcode(llvm, target, path, file, output("include")).assertInlinedInto(kernel);
    }
}
