package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.error.BuildException;

/** A tool that did not succeed. */
public final class ToolFailure extends BuildException {
    private static final long serialVersionUID = 1L;

    private final String output;
    private final String command;

    ToolFailure(String message, String output, String command) {
        super(message);
        this.output = output;
        this.command = command;
    }

    /** What the tool printed. */
    public String output() {
        return output;
    }

    /** The message and what the tool printed, without the dump that follows a crash. */
    public String summary() {
        return (getMessage() + "\n" + output.replaceFirst("(?s)(PLEASE submit a bug|Stack dump:).*", "")).strip();
    }

    /** The command, ready to paste into a shell. */
    public String command() {
        return command;
    }

    /** The same failure, with advice after the tool's output. */
    public ToolFailure withHint(String hint) {
        return new ToolFailure(String.valueOf(getMessage()), output.stripTrailing() + "\n" + hint, command);
    }
}
