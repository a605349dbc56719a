package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What a compile's arguments tell the preprocessor, besides the search path.
 *
 * @param directory where clang runs
 * @param forced the headers that are included before the source, including clang's own
 * @param macros each as NAME or NAME=value
 * @param trusted the folders of ROCm's, the compiler's and the system's headers, which are taken to be well-behaved
 */
public record CommandLine(
        Path directory, List<String> forced, List<String> macros, List<Path> embedFolders, List<Path> trusted) {
    public static final String HIP_WRAPPER = "__clang_hip_runtime_wrapper.h";
    public static final String OPENCL_TYPES = "opencl-c-base.h";
    public static final String OPENCL_FUNCTIONS = "opencl-c.h";

    public boolean trusts(Path file) {
        for (Path folder : trusted) {
            if (file.startsWith(folder)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a header other than those that clang adds to a language is force-included, as with {@code -include}. */
    public boolean forcesOwnHeader() {
        return forced.stream()
                .anyMatch(name ->
                        !Set.of(HIP_WRAPPER, OPENCL_TYPES, OPENCL_FUNCTIONS).contains(name));
    }

    /** The macros, as a header would define them. */
    public String asText() {
        return macros.stream()
                .map(macro -> "#define " + macro.replaceFirst("=", " ") + "\n")
                .collect(joining());
    }
}
