package dev.rocmbitcode.testing;

import java.nio.file.Path;
import java.util.List;

/** Small pieces of HIP. */
public final class Hip {
    /** Arguments that leave HIP's API and keywords, but none of its device functions, which are most of a compile. */
    public static final List<String> LEAN = List.of(
            "-nogpuinc",
            "-I" + Path.of("src/test/resources/lean-hip").toAbsolutePath(),
            "-include",
            "hip/hip_runtime.h");

    private Hip() {}

    /** A C function that returns an expression. */
    public static String function(String name, Object value) {
        return "extern \"C\" __device__ int " + name + "() { return " + value + "; }\n";
    }

    public static String include(String name) {
        return "#include \"" + name + "\"\n";
    }
}
