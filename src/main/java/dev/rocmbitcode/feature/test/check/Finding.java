package dev.rocmbitcode.feature.test.check;

/**
 * Something that the CPU runner found in a program, at a place in the source.
 *
 * @param identity the check's name, the source lines, and after a # a digest of the calls that lead there
 * @param count how often it happened
 * @param text the message, with a line for each call
 * @param debugger the command that stops there, or nothing
 */
public record Finding(String identity, long count, String text, String debugger) {
    public String check() {
        return identity.substring(0, identity.indexOf(' '));
    }

    /** What is the same for the same finding in any program, whatever leads to it. */
    public String place() {
        return identity.substring(0, identity.lastIndexOf(" #"));
    }

    public Finding plus(long more) {
        return new Finding(identity, count + more, text, debugger);
    }

    /** The lines of a message that say how to debug it. */
    public String howToStop() {
        return debugger.isEmpty() ? "" : "\nTo stop there, in the module's folder:\n" + debugger;
    }
}
