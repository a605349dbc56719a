package dev.rocmbitcode.llvm.ir.edit;

import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Copy;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The constant {@code __oclc_ABI_version}, through which code reads its code object version. The device libraries only
 * test whether it is below 500, so their code is the same for versions 5 and 6; other code may tell them apart.
 */
public final class AbiVersion {
    private static final String NAME = "__oclc_ABI_version";
    private static final Set<String> BELOW_OR_NOT = Set.of("slt", "ult", "sge", "uge");

    private AbiVersion() {}

    /** Whether a module could behave differently between code object versions 5 and later. True when in doubt. */
    public static boolean mattersAbove5(ModuleText module) {
        Set<String> copies = copies(module).map(Global::spelling).collect(toSet());
        try {
            return !copies.isEmpty()
                    && module.globals().stream()
                            .filter(user ->
                                    module.uses(user).all().stream().anyMatch(used -> copies.contains(used.spelling())))
                            .anyMatch(user -> !user.symbol().isFunction()
                                    || needsTheValue(
                                            module.blocks(user).values().stream()
                                                    .flatMap(List::stream)
                                                    .toList(),
                                            copies));
        } catch (BuildException unknownSyntax) {
            return true;
        }
    }

    /** Linking gives the constant of each further translation unit a suffix. */
    private static Stream<Global> copies(ModuleText module) {
        return module.globals().stream().filter(global -> global.name().startsWith(NAME));
    }

    private static boolean needsTheValue(List<Instruction> function, Set<String> copies) {
        Set<String> loaded = new HashSet<>();
        for (Instruction instruction : function) {
            if (instruction.operation() instanceof Instruction.Access load
                    && !load.writes()
                    && load.value().type().equals(Type.Scalar.integer(32))
                    && copies.contains(load.pointer().value().text())) {
                loaded.add(instruction.result());
            } else if (!Collections.disjoint(copies, instruction.text().globals())) {
                return true;
            }
        }
        return function.stream()
                .filter(instruction -> !loaded.contains(instruction.result())
                        && !Collections.disjoint(loaded, instruction.text().locals()))
                .anyMatch(user -> !(user.operation() instanceof Instruction.Comparison test
                        && BELOW_OR_NOT.contains(test.predicate())
                        && test.right().text().equals("500")));
    }

    /** Gives every copy of the constant another version. */
    public static void set(Path source, Path target, int version) throws IOException {
        try (ModuleText module = ModuleText.open(source)) {
            Map<Global, String> lines = new LinkedHashMap<>();
            copies(module)
                    .filter(Global::hasBody)
                    .map(module::header)
                    .forEach(header ->
                            lines.put(header.global(), header.front() + "i32 " + version * 100 + header.back()));
            Copy.module(module, new Renaming() {}, lines, target);
        }
    }
}
