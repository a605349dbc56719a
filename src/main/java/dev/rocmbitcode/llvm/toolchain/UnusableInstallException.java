package dev.rocmbitcode.llvm.toolchain;

/** Thrown when a candidate toolchain cannot be used, with the reason. */
final class UnusableInstallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Kind kind;

    enum Kind {
        /** The candidate is broken or incomplete. */
        BROKEN,
        /** A parameter names something that is wrong, so trying another install would not help. */
        NAMED,
        /** The user's own version requirement rules it out. */
        UNWANTED
    }

    UnusableInstallException(String reason) {
        this(reason, Kind.BROKEN);
    }

    UnusableInstallException(String reason, boolean named) {
        this(reason, named ? Kind.NAMED : Kind.BROKEN);
    }

    UnusableInstallException(String reason, Kind kind) {
        super(reason);
        this.kind = kind;
    }

    Kind kind() {
        return kind;
    }

    String reason() {
        return String.valueOf(getMessage());
    }
}
