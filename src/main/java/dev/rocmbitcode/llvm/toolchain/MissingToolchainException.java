package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.error.BuildException;

/** No working toolchain was found, and the user named none. */
public final class MissingToolchainException extends BuildException {
    private static final long serialVersionUID = 1L;

    public MissingToolchainException(String message) {
        super(message);
    }
}
