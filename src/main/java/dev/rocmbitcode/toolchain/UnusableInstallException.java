package dev.rocmbitcode.toolchain;

/** Why one candidate for the toolchain would not do. */
final class UnusableInstallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Kind kind;

    enum Kind {
        /** The candidate is broken or incomplete. */
        BROKEN,
        /** The fault lies in something that a parameter names, which no other install would mend. */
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
