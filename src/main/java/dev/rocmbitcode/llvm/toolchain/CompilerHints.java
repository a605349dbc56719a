package dev.rocmbitcode.llvm.toolchain;

import java.util.Optional;
import java.util.regex.Pattern;

/** Remedies for compiler messages that do not give their own. */
public final class CompilerHints {
    private static final Pattern NO_CPP_LIBRARY =
            Pattern.compile("'(cmath|cstdlib)' file not found|Could not find standard C\\+\\+ header");

    private static final Pattern NO_LIBRARY_HEADER =
            Pattern.compile("'([a-z_]+|(assert|math|stdio|stdlib|string)\\.h)' file not found");
    private static final Pattern IN_BUILT_IN_HEADERS = Pattern.compile(
            "__clang_hip_runtime_wrapper\\.h:\\d+:(\\nIn file included from .*)*+\\n?.*: (fatal )?error: ");

    private CompilerHints() {}

    /** Whether clang found an error in the headers that it adds to every source, before any of the user's code. */
    public static boolean blameBuiltInHeaders(String diagnostics) {
        return IN_BUILT_IN_HEADERS.matcher(diagnostics).find();
    }

    public static Optional<String> of(String diagnostics) {
        if (NO_CPP_LIBRARY.matcher(diagnostics).find()) {
            return Optional.of("Hint: clang takes its C++ headers from the newest GCC that it finds, and that one has"
                    + " none. Install them (libstdc++-N-dev on Debian and Ubuntu, where N is the highest number in"
                    + " /usr/lib/gcc/*/; gcc-c++ on Fedora).");
        }
        return Optional.empty();
    }

    /** For a source in C, C++ or OpenCL. */
    public static Optional<String> withoutHip(String diagnostics) {
        return NO_LIBRARY_HEADER.matcher(diagnostics).find()
                ? Optional.of(
                        "Hint: there is no C or C++ library on the GPU. Use the compiler's own headers, such as <stdint.h>, and functions such as __builtin_sqrtf or ocml's __ocml_sin_f32.")
                : Optional.empty();
    }
}
