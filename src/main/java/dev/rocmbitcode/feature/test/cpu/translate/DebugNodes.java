package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Metadata;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Carries the device code's debug information over to the host's, for messages and for a debugger. */
final class DebugNodes implements Renaming {
    /** The nodes with lower numbers are the host module's own. */
    private static final int FIRST_NODE = 3;

    private static final Map<String, String> WITHOUT_SPACES = Map.of("addrspace", "", "addrspacecast", "bitcast");

    private final HostSpelling spelling;
    private final ModuleText module;
    private final Set<Integer> known = new HashSet<>();
    private final Deque<Integer> pending = new ArrayDeque<>();

    DebugNodes(HostSpelling spelling) {
        this.spelling = spelling;
        module = spelling.module();
    }

    @Override
    public int node(int number) {
        if (known.add(number)) {
            pending.add(number);
        }
        return FIRST_NODE + number;
    }

    @Override
    public String global(String name, Use use) {
        return spelling.global(name, use);
    }

    /** Whether it only says where a variable is. */
    static boolean isRecord(Instruction instruction) {
        return instruction.opcode().startsWith("#")
                || (instruction.operation() instanceof Instruction.Call call
                        && call.callee().text().startsWith("@llvm.dbg."));
    }

    /** A record or a node, for the host. */
    String spelled(Fragment device) {
        return device.withoutDwarfSpaces()
                        .edited(word -> word.startsWith("#") && !word.startsWith("#dbg")
                                ? ""
                                : WITHOUT_SPACES.getOrDefault(word, word))
                        .renamed(this)
                        .text()
                        .stripTrailing()
                + "\n";
    }

    /** Such as {@code !dbg !7}, after a separator; or nothing. */
    String attachment(Header header, String separator) {
        return header.clause("!dbg")
                .map(clause -> separator + clause.text().renamed(this))
                .orElse("");
    }

    /**
     * What follows each host instruction that stands for a device's. The optimizer takes the line from what it moves or merges, and a related
     * instruction then has the nearest to it.
     */
    String location(Instruction instruction, Supplier<Stream<Instruction>> related) {
        OptionalInt own = instruction.attachment("!dbg");
        OptionalInt best = hasLine(own) || module.nodesOf("llvm.dbg.cu").isEmpty()
                ? own
                : related.get()
                        .map(other -> other.attachment("!dbg"))
                        .filter(this::hasLine)
                        .findFirst()
                        .orElse(own);
        return best.isPresent() ? ", !dbg !" + node(best.getAsInt()) : "";
    }

    private boolean hasLine(OptionalInt location) {
        return location.isPresent()
                && module.node(location.getAsInt())
                        .field("line")
                        .filter(line -> !line.value().equals("0"))
                        .isPresent();
    }

    /** Whether an instruction, or a call that it was inlined for, is in a file whose name has some end. */
    boolean isIn(Instruction instruction, String file) {
        for (Optional<Metadata> location = node(instruction.attachment("!dbg"));
                location.isPresent();
                location = link(location.get(), "inlinedAt")) {
            if (link(location.get(), "scope")
                    .flatMap(scope -> link(scope, "file"))
                    .flatMap(node -> node.field("filename"))
                    .filter(name -> name.value().endsWith(file))
                    .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private Optional<Metadata> link(Metadata node, String name) {
        return node.field(name).flatMap(field -> node(field.node()));
    }

    private Optional<Metadata> node(OptionalInt number) {
        return number.isPresent() ? Optional.of(module.node(number.getAsInt())) : Optional.empty();
    }

    void write(Writer out) throws IOException {
        out.write(module.nodesOf("llvm.dbg.cu").stream()
                .map(unit -> "!" + node(unit))
                .collect(joining(", ", "!llvm.dbg.cu = !{", "}\n")));
        out.write("""
                !llvm.module.flags = !{!1, !2}
                !1 = !{i32 2, !"Debug Info Version", i32 3}
                !2 = !{i32 7, !"Dwarf Version", i32 5}
                """);
        while (!pending.isEmpty()) {
            int number = pending.remove();
            out.write(spelled(withoutBuiltIns(number, module.node(number))));
        }
    }

    /** HIP 5 has an empty variable for each, which would hide the one in running.ll from a debugger. */
    private Fragment withoutBuiltIns(int number, Metadata list) {
        Predicate<Metadata.Field> isBuiltIn = element -> node(element.node())
                .filter(node -> node.kind().equals("DIGlobalVariableExpression"))
                .flatMap(node -> link(node, "var"))
                .flatMap(variable -> variable.field("name"))
                .filter(name ->
                        Set.of("threadIdx", "blockIdx", "blockDim", "gridDim").contains(name.value()))
                .isPresent();
        return list.kind().isEmpty() && list.fields().stream().anyMatch(isBuiltIn)
                ? new Fragment(list.fields().stream()
                        .filter(isBuiltIn.negate())
                        .map(element -> element.text().text())
                        .collect(joining(", ", "!" + number + " = !{", "}")))
                : list.line();
    }
}
