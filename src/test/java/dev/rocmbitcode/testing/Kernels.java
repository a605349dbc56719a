package dev.rocmbitcode.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Test kernels, and what the test goal makes of them. */
public final class Kernels {
    private Kernels() {}

    /** A kernel that stores an expression. It needs no header, so it suits {@link Project#bare}. */
    public static String kernel(String name, String value) {
        return "extern \"C\" __attribute__((global)) void " + name + "(int* out) { *out = " + value + "; }\n";
    }

    /** A kernel that calls a {@link Hip#function}. */
    public static String calling(String function) {
        return "extern \"C\" __device__ int " + function + "();\n" + kernel("run", function + "()");
    }

    /** The names of the files in test/. */
    public static List<String> codeObjects(Project project) {
        Path folder = project.output("test");
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
