package dev.rocmbitcode.model.bundle;

/** A bundle that a module depends on. */
public record Upstream(Bundle bundle, Scope scope) {

    /** What a Maven scope means for bitcode. */
    public enum Scope {
        /** The dependency's headers are visible, and its code is linked. */
        COMPILE,
        /** The dependency's code is linked, but its headers are not visible. */
        RUNTIME,
        /** The dependency's headers are visible, but the library's consumer must supply its code. */
        PROVIDED,
        /** For test kernels only. */
        TEST;

        public boolean givesHeaders() {
            return this == COMPILE || this == PROVIDED;
        }

        public boolean isLinked() {
            return this == COMPILE || this == RUNTIME;
        }
    }
}
