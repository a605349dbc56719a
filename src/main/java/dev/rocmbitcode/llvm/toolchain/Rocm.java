package dev.rocmbitcode.llvm.toolchain;

/** The ROCm install that gives an LLVM its HIP headers. */
public record Rocm(String version, String hipVersion) {}
