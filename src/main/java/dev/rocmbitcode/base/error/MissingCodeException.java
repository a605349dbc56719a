package dev.rocmbitcode.base.error;

/** A library lacks sources, exports or definitions. A file that the build has left out may be the cause. */
public final class MissingCodeException extends BuildException {
    private static final long serialVersionUID = 1L;

    public MissingCodeException(String message) {
        super(message);
    }
}
