package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.util.Map;
import java.util.Set;

/**
 * Respells device IR for the host: with one address space, without the GPU's attributes and metadata, and with names that
 * cannot clash with the host's own.
 */
record HostSpelling(ModuleText module) implements Renaming {
    private static final Map<String, String> REPLACED = Map.of("addrspacecast", "bitcast", "ptrtoaddr", "ptrtoint");

    private static final Set<String> DROPPED =
            Set.of("addrspace", "syncscope", "comdat", "amdgpu_kernel", "amdgpu_gfx", "tail", "musttail", "notail");

    Fragment of(Fragment device) {
        return device.edited(word -> word.startsWith("!") || word.startsWith("#") || DROPPED.contains(word)
                        ? ""
                        : REPLACED.getOrDefault(word, word))
                .renamed(this);
    }

    String type(Operand operand) {
        return of(operand.typeText()).text();
    }

    /** A constant for the number of bytes that a load or a store of a type touches on the host. */
    String accessSize(Operand operand) {
        Type type = operand.type();
        boolean aggregate = type instanceof Type.Struct || (type instanceof Type.Sequence array && !array.vector());
        return aggregate ? paddedSize(operand) : String.valueOf(DataLayout.CPU_RUNNER.storeSize(type));
    }

    /** A constant for a type's size with its padding. LLVM works it out, as the host's alignments differ between its versions. */
    String paddedSize(Operand operand) {
        return "ptrtoint (ptr getelementptr (" + type(operand) + ", ptr null, i32 1) to i64)";
    }

    @Override
    public String global(String spelling, Use use) {
        return global(module.get(spelling));
    }

    String global(Global global) {
        return global.symbol().kind() == Symbol.Kind.DYNAMIC_SHARED ? "@rocm_cpu_dynamic_shared" : named(global.name());
    }

    static String named(String name) {
        return Names.global(IntrinsicNames.isForTheHost(name) ? IntrinsicNames.onTheHost(name) : "device." + name);
    }
}
