package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Translates single instructions. Each call and each access to memory that other lanes can see is a <em>site</em>, which
 * tells the runtime its number.
 */
final class Instructions {
    private static final Set<String> TO_INTEGER = Set.of("fptosi", "fptoui");
    private static final Map<String, String> SUFFIXES = Map.of("float", "f32", "double", "f64");
    private static final Set<String> NO_VALUE = Set.of("undef", "poison");

    private final ModuleText module;
    private final HostSpelling spelling;
    private final Intrinsics intrinsics;
    private final Strings strings;
    private final Map<String, String> declarations = new TreeMap<>();
    private int sites;

    Instructions(HostSpelling spelling, Intrinsics intrinsics, Strings strings) {
        this.module = spelling.module();
        this.spelling = spelling;
        this.intrinsics = intrinsics;
        this.strings = strings;
    }

    /** The number of the last site. They count from 1, across the whole module. */
    int sites() {
        return sites;
    }

    int newSite() {
        return ++sites;
    }

    /** The lines that take the place of an instruction. */
    String translate(Instruction instruction) {
        Fragment host = spelling.of(instruction.text());
        if (instruction.operation() instanceof Instruction.Access access) {
            int kind = (access.writes() ? Contract.WRITES : 0) | (access.plain() ? 0 : Contract.POLLS);
            return check(access.pointer(), spelling.accessSize(access.value()), kind) + host;
        }
        if (instruction.operation() instanceof Instruction.Cast cast && TO_INTEGER.contains(instruction.opcode())) {
            return saturating(instruction, cast).orElse(host.text());
        }
        return instruction.operation() instanceof Instruction.Call call
                ? call(instruction.result(), call, host)
                : host.text();
    }

    /** A GPU's conversion to 32 bits gives the nearest integer that fits, and 0 for a NaN. */
    private Optional<String> saturating(Instruction instruction, Instruction.Cast cast) {
        String from = SUFFIXES.get(element(cast.from().type()).toString());
        if (from == null || !element(cast.to().type()).equals(Type.Scalar.integer(32))) {
            return Optional.empty();
        }
        String lanes = cast.to().type() instanceof Type.Sequence vector ? "v" + vector.length() : "";
        String name = "@llvm." + instruction.opcode() + ".sat." + lanes + "i32." + lanes + from;
        String start = cast.to().type() + " " + name + "(" + cast.from().type();
        declarations.put(name, "declare " + start + ")\n");
        return Optional.of("  " + instruction.result() + " = call " + start + " "
                + spelling.of(cast.from().value()) + ")");
    }

    private static Type element(Type type) {
        return type instanceof Type.Sequence vector ? vector.element() : type;
    }

    /** The host's intrinsics that the translation has brought in, by name. */
    Map<String, String> declarations() {
        return declarations;
    }

    private String check(Operand pointer, String size, int kind) {
        int space = ((Type.Pointer) pointer.type()).space();
        return space == Type.Pointer.PRIVATE
                ? ""
                : "  call void @rocm_cpu_access(i32 " + newSite() + ", " + spelling.of(pointer.text()) + ", i64 " + size
                        + ", i32 " + (space == Type.Pointer.CONSTANT ? Contract.UNCHANGING : kind) + ")\n";
    }

    private String call(String result, Instruction.Call call, Fragment host) {
        if (call.assembly().isPresent()) {
            return assembly(result, call, new InlineAssembly(call.assembly().get()));
        }
        Global callee = module.find(call.callee().text());
        String name = callee == null ? "" : callee.name();
        if (IntrinsicNames.writesRange(name)) {
            return checkRanges(name, call.arguments()) + host;
        }
        if (call.arguments().stream().anyMatch(argument -> argument.type().equals(Type.METADATA))) {
            return withMetadata(result, call, name);
        }
        if (IntrinsicNames.isForTheHost(name)) {
            return host.text();
        }
        // An operand with no value would be whatever the CPU had at hand, which may differ from run to run.
        return asSite(
                IntrinsicNames.isForTheRuntime(name)
                        ? host.edited(word -> NO_VALUE.contains(word) ? "zeroinitializer" : word)
                                .text()
                        : host.text());
    }

    private String asSite(String call) {
        return "  call void @rocm_cpu_enter(i32 " + newSite() + ")\n" + call + "\n  call void @rocm_cpu_leave()";
    }

    private String checkRanges(String name, List<Operand> operands) {
        Operand length = operands.get(2);
        String size = "%size." + newSite();
        return "  " + size + (length.type().equals(Type.Scalar.integer(64)) ? " = bitcast " : " = zext ")
                + spelling.of(length.text()) + " to i64\n"
                + (name.startsWith("llvm.memset") ? "" : check(operands.get(1), size, 0))
                + check(operands.get(0), size, Contract.WRITES);
    }

    private String assembly(String result, Instruction.Call call, InlineAssembly assembly) {
        if (assembly.doesNothing() && result.isEmpty()) {
            return "";
        }
        return assembly.doesNothing() && assembly.returnsItsOperand()
                ? "  " + result + " = freeze "
                        + spelling.of(call.arguments().get(0).text())
                : unsupported(assembly.toString(), result, call);
    }

    private String withMetadata(String result, Instruction.Call call, String name) {
        if (name.startsWith("llvm.read_register.")) {
            String register = module.node(call.arguments().get(0).value().text())
                    .fields()
                    .get(0)
                    .value();
            String known = IntrinsicNames.reading(register, name);
            intrinsics.declare(known, call.returned(), List.of());
            return asSite("  " + result + " = call " + spelling.type(call.returned()) + " " + HostSpelling.named(known)
                    + "()");
        }
        // The host's intrinsics that take metadata and have no result only inform the optimizer.
        return IntrinsicNames.isForTheHost(name) && result.isEmpty()
                ? ""
                : unsupported("the intrinsic " + name, result, call);
    }

    private String unsupported(String what, String result, Instruction.Call call) {
        return asSite("  call void @rocm_cpu_unsupported(" + strings.operand(what) + ")")
                + (result.isEmpty() ? "" : "\n  " + result + " = freeze " + spelling.type(call.returned()) + " poison");
    }
}
