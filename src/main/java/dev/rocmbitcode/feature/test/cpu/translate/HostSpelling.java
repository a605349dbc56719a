package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Respells device IR for the host: with one address space, with the GPU's layout of memory, without the GPU's attributes and metadata, and with names that
 * cannot clash with the host's own.
 */
record HostSpelling(ModuleText module) implements Renaming {
    private static final Map<String, String> REPLACED =
            Map.of("addrspacecast", "bitcast", "ptrtoaddr", "ptrtoint", "...", Lowering.VARYING_ARGUMENTS);

    private static final Set<String> DROPPED = Set.of(
            "addrspace", "syncscope", "comdat", "byref", "amdgpu_kernel", "amdgpu_gfx", "tail", "musttail", "notail");

    Fragment of(Fragment device) {
        return module.withMemoryTypes(device, GpuLayout::standIn)
                .edited(word -> word.startsWith("!") || word.startsWith("#") || DROPPED.contains(word)
                        ? ""
                        : REPLACED.getOrDefault(word, word))
                .renamed(this);
    }

    String type(Operand operand) {
        return of(operand.typeText()).text();
    }

    String type(Type type) {
        return of(new Fragment(type.toString())).text();
    }

    /** An operand's value, if that is a number which is not negative. */
    static OptionalLong number(Operand operand) {
        String text = operand.value().text();
        return text.chars().allMatch(Character::isDigit) ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
    }

    @Override
    public String global(String spelling, Use use) {
        Global global = module.find(spelling);
        return global == null ? named(Names.of(spelling)) : global(global);
    }

    String global(Global global) {
        return global.symbol().kind() == Symbol.Kind.DYNAMIC_SHARED ? "@rocm_cpu_dynamic_shared" : named(global.name());
    }

    static String named(String name) {
        return Names.global(IntrinsicNames.isForTheHost(name) ? IntrinsicNames.onTheHost(name) : "device." + name);
    }
}
