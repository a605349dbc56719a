package dev.rocmbitcode.llvm.ir;

/** A range of bytes in a file, from {@code start} up to but not including {@code end}. */
record Span(long start, long end) {
    long length() {
        return end - start;
    }
}
