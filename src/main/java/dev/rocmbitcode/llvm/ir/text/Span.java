package dev.rocmbitcode.llvm.ir.text;

/** A range of bytes in a {@link Source}, from {@code start} up to but not including {@code end}. */
public record Span(long start, long end) {}
