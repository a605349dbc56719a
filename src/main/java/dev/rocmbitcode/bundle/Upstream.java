package dev.rocmbitcode.bundle;

/** A bundle that a module depends on. */
public record Upstream(Bundle bundle, Scope scope) {

    /** What a Maven scope means for bitcode. */
    public enum Scope {
        /** Its headers and its code. */
        COMPILE,
        /** Its code alone. */
        RUNTIME,
        /** Its headers alone: the consumer supplies the code. */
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
