package dev.rocmbitcode.toolchain;

/** Why one candidate for the toolchain would not do. */
final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean named;

    Unusable(String reason) {
        this(reason, false);
    }

    /** A fault is {@code named} if it lies in something that a parameter names, which no other install would mend. */
    Unusable(String reason, boolean named) {
        super(reason);
        this.named = named;
    }

    boolean isNamed() {
        return named;
    }
}
