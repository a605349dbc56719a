package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Metadata;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.util.Optional;
import java.util.OptionalInt;

/** Says where a trap is in the source, and why it is there if HIP's headers put it. */
record Traps(ModuleText module) {
    /** The sentence for a lane that reaches a trap. */
    String describe(Instruction trap) {
        String cause = "it stopped at a failed assert, an abort or a trap";
        // The places go from the innermost function that was inlined to the outermost.
        for (OptionalInt next = trap.location();
                next.isPresent();
                next = link(module.node(next.getAsInt()), "inlinedAt")) {
            Metadata location = module.node(next.getAsInt());
            Metadata scope = module.node(link(location, "scope").orElseThrow());
            String file = link(scope, "file").stream()
                    .mapToObj(node -> value(module.node(node), "filename"))
                    .findFirst()
                    .orElse("");
            if (file.endsWith("amd_warp_sync_functions.h")) {
                cause =
                        "the mask of a function such as __shfl_sync is not the set of lanes that call it with that mask";
            } else if (!isOfTheToolchain(file) && !value(location, "line").equals("0")) {
                return cause + ", at " + file + ":" + value(location, "line") + ".";
            }
        }
        return cause + ".";
    }

    private static boolean isOfTheToolchain(String file) {
        return file.contains("/hip/amd_detail/") || file.contains("/include/__clang_");
    }

    private static OptionalInt link(Metadata node, String name) {
        return field(node, name).map(Metadata.Field::node).orElse(OptionalInt.empty());
    }

    private static String value(Metadata node, String name) {
        return field(node, name).map(Metadata.Field::value).orElse("0");
    }

    private static Optional<Metadata.Field> field(Metadata node, String name) {
        return node.fields().stream().filter(field -> field.name().equals(name)).findFirst();
    }
}
