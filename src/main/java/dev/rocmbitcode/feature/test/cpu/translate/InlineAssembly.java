package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.text.Instruction;

/** What the text and the constraints of inline assembly mean. */
record InlineAssembly(Instruction.Assembly assembly) {
    /** Whether it is empty or a comment. The device libraries use such assembly to hide a value from the optimizer. */
    boolean doesNothing() {
        return assembly.text().lines().allMatch(line -> line.matches("\\s*((;|//).*)?"));
    }

    /** Whether its one result is in the register of its one operand. */
    boolean returnsItsOperand() {
        return assembly.constraints().matches("=&?\\w+,0(,~.*)?");
    }

    @Override
    public String toString() {
        return "the inline assembly \"" + assembly.text().strip().replaceAll("\\s+", " ") + '"';
    }
}
