package dev.rocmbitcode.feature.test.cpu.translate;

/** An instruction has no translation. The program ends as unsupported if it gets there. */
final class NotModelled extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** {@code what} completes the sentence "The CPU runner does not model". */
    NotModelled(String what) {
        super(what, null, false, false);
    }
}
