package dev.rocmbitcode.llvm.toolchain;

import dev.rocmbitcode.base.io.Roots;
import java.util.List;

/**
 * Where a toolchain that was packed on another machine lies on this one.
 *
 * @param linkArguments make a program run on the C and C++ libraries that came with the toolchain
 */
public record Unpacked(Roots.Mirror mirror, List<String> linkArguments) {}
