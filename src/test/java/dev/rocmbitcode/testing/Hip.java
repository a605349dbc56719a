package dev.rocmbitcode.testing;

/** Small pieces of HIP. */
public final class Hip {
    private Hip() {}

    /** A C function that returns an expression. */
    public static String function(String name, Object value) {
        return "extern \"C\" __device__ int " + name + "() { return " + value + "; }\n";
    }

    public static String include(String name) {
        return "#include \"" + name + "\"\n";
    }
}
