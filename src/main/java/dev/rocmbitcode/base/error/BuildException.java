package dev.rocmbitcode.base.error;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** An error that the user can fix. Its message says what is wrong, where, and what to do. */
public class BuildException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BuildException(String message) {
        super(message);
    }

    public BuildException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Wraps a checked or unchecked I/O exception in a clear message. The JDK's own message is often only a path. */
    public static BuildException of(String attempt, Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure;
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof NoSuchFileException) {
            reason += " does not exist";
        } else if (cause instanceof AccessDeniedException) {
            reason += ": permission denied";
        } else if (cause instanceof FileAlreadyExistsException || cause instanceof DirectoryNotEmptyException) {
            reason += " is in the way";
        }
        return new BuildException(
                "Cannot " + attempt + ": " + reason + ". Check the path, its permissions and the free disk space.",
                cause);
    }
}
