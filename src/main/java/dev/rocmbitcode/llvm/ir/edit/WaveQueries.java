package dev.rocmbitcode.llvm.ir.edit;

import dev.rocmbitcode.llvm.ir.text.Copy;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes code ask LLVM for the wave size where it reads a control constant, so that it is right for whichever size it is compiled for. */
public final class WaveQueries {
    private static final String INTRINSIC = "@llvm.amdgcn.wavefrontsize";

    /** Each constant's values for 64 and for 32 lanes. */
    private static final Map<String, List<Integer>> VALUES =
            Map.of("@__oclc_wavefrontsize64", List.of(1, 0), "@__oclc_wavefrontsize_log2", List.of(6, 5));

    private WaveQueries() {}

    public static void replace(Path text, Path target) throws IOException {
        try (ModuleText module = ModuleText.open(text)) {
            Map<Global, String> functions = new LinkedHashMap<>();
            for (Global global : module.globals()) {
                if (global.symbol().isFunction()
                        && module.uses(global).addresses().stream()
                                .anyMatch(used -> VALUES.containsKey(used.spelling()))) {
                    functions.put(global, rewritten(module, global));
                }
            }
            Copy.module(module, new Renaming() {}, functions, target);
            if (module.find(INTRINSIC) == null) {
                Files.writeString(target, "declare i32 " + INTRINSIC + "()\n", StandardOpenOption.APPEND);
            }
        }
    }

    private static String rewritten(ModuleText module, Global function) {
        Header header = module.header(function);
        StringBuilder text = new StringBuilder(header.front().text() + header.back());
        module.blocks(function).forEach((label, instructions) -> {
            text.append(label).append(":\n");
            instructions.forEach(instruction -> text.append(rewritten(instruction, "%lanes." + text.length()))
                    .append('\n'));
        });
        return text.append("}\n").toString();
    }

    private static String rewritten(Instruction instruction, String lanes) {
        if (instruction.operation() instanceof Instruction.Access load && !load.writes()) {
            for (String constant : load.pointer().value().globals()) {
                List<Integer> values = VALUES.get(constant);
                if (values != null) {
                    return "  %1$s = call i32 %2$s()\n  %1$s.wide = icmp eq i32 %1$s, 64\n  %3$s = select i1 %1$s.wide, %4$s %5$s, %4$s %6$s"
                            .formatted(
                                    lanes,
                                    INTRINSIC,
                                    instruction.result(),
                                    load.value().typeText(),
                                    values.get(0),
                                    values.get(1));
                }
            }
        }
        return instruction.text().text();
    }
}
