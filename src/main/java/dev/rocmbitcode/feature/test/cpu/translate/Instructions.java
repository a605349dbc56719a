package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayList;
import java.util.List;

/** Translates the instructions of one function into {@link Step}s. */
final class Instructions {

    private final ModuleText module;
    private final HostSpelling spelling;
    private final Intrinsics intrinsics;
    private final Strings strings;
    private final List<Operand> parameters;
    private final Origins origins;
    private final KeptValues kept;
    private final Code code = new Code();
    private final Lowering lowering = new Lowering(code);

    Instructions(Intrinsics intrinsics, Strings strings, List<Operand> parameters, Origins origins, KeptValues kept) {
        this.spelling = intrinsics.spelling();
        this.module = spelling.module();
        this.intrinsics = intrinsics;
        this.strings = strings;
        this.parameters = parameters;
        this.origins = origins;
        this.kept = kept;
    }

    /** The steps for all of a block's instructions but its phis. */
    List<Step> translate(List<Instruction> block, boolean entry) {
        List<Step> steps = new ArrayList<>();
        if (entry) {
            parameters.forEach(parameter -> kept.keep(parameter.value().text(), code));
        }
        for (Instruction instruction : block) {
            if (!instruction.opcode().equals("phi") && !instruction.opcode().startsWith("#")) {
                addCode(steps);
                add(instruction, steps);
            }
            kept.keep(instruction.result(), code);
        }
        return steps;
    }

    String allocations() {
        return code.allocations();
    }

    Fragment spelled(Fragment device) {
        return spelling.of(device);
    }

    private void addCode(List<Step> steps) {
        module.instructions(code.take()).forEach(instruction -> add(instruction, steps));
    }

    private void add(Instruction instruction, List<Step> steps) {
        try {
            if (lowering.lower(instruction)) {
                addCode(steps);
            } else {
                Step step = step(instruction);
                addCode(steps);
                steps.add(step);
            }
        } catch (NotModelled gap) {
            code.take();
            steps.add(Step.plain("  call void @rocm_cpu_unsupported("
                    + strings.operand(String.valueOf(gap.getMessage())) + ")\n" + unset(instruction)));
        }
    }

    /** A line that defines the result of an instruction which never gives one. */
    private String unset(Instruction instruction) {
        if (instruction.result().isEmpty()) {
            return "";
        }
        Operand result = instruction.operation() instanceof Instruction.Access access
                ? access.value()
                : ((Instruction.Call) instruction.operation()).returned();
        String type = instruction.opcode().equals("cmpxchg")
                ? "{ " + spelling.type(result) + ", i1 }"
                : spelling.type(result);
        return "  " + instruction.result() + " = freeze " + type + " poison\n";
    }

    private Step step(Instruction instruction) {
        if (instruction.operation() instanceof Instruction.Access access) {
            // The GPU puts up with an address that is not aligned.
            String text = access.atomic()
                    ? line(instruction.text())
                    : spelling.of(instruction.text().without("align"::equals)) + ", align 1\n";
            String size = String.valueOf(DataLayout.GPU.storeSize(access.value().type()));
            Step step = new Step(Step.Kind.PLAIN, access(access.pointer(), size, access.writes()), site -> text);
            step.polls = !access.plain() && !step.accesses.isEmpty();
            step.blind = step.polls && access.writes() && !origins.isUsed(instruction.result());
            return step;
        }
        if (instruction.operation() instanceof Instruction.Call call) {
            return call(instruction, call);
        }
        if (instruction.opcode().equals("fence")) {
            // All lanes run in one thread, so only a fence for the whole system has anything to order.
            boolean system = instruction.text().without("syncscope"::equals).equals(instruction.text());
            return new Step(Step.Kind.PAUSE, List.of(), site -> system ? line(instruction.text()) : "");
        }
        return Step.plain(line(instruction.text()));
    }

    private String line(Fragment device) {
        return spelling.of(device) + "\n";
    }

    private List<Step.Access> access(Operand pointer, String size, boolean writes) {
        Origins.Origin origin = origins.of(pointer);
        return origin.equals(Origins.Origin.OWN)
                ? List.of()
                : List.of(new Step.Access(origin, spelling.of(pointer.text()).text(), size, writes));
    }

    private Step call(Instruction instruction, Instruction.Call call) {
        String name =
                call.callee().text().startsWith("@") ? Names.of(call.callee().text()) : "";
        if (!name.startsWith("llvm.")) {
            String text = line(instruction.text());
            return new Step(
                    Step.Kind.CALL,
                    Step.ANY_ACCESS,
                    site -> "  call void @rocm_cpu_enter(i32 " + site + ")\n" + text
                            + "  call void @rocm_cpu_leave()\n");
        }
        if (name.startsWith("llvm.read_register.")) {
            String register = module.node(call.arguments().get(0).value().text())
                    .fields()
                    .get(0)
                    .value();
            return intrinsics.call(
                    instruction.result(),
                    IntrinsicNames.reading(register, name),
                    call.returned(),
                    List.of(),
                    List.of());
        }
        if (call.arguments().stream().anyMatch(argument -> argument.type().equals(Type.METADATA))) {
            // The host's intrinsics that take metadata and have no result only inform the optimizer.
            if (IntrinsicNames.isForTheHost(name) && instruction.result().isEmpty()) {
                return Step.plain("");
            }
            throw new NotModelled("the intrinsic " + name);
        }
        if (IntrinsicNames.traps(name)) {
            String why = strings.operand(new Traps(module).describe(instruction));
            return new Step(
                    Step.Kind.WAIT,
                    List.of(),
                    site -> "  call void @rocm_cpu_meet(i32 " + site + ")\n  call void @rocm_cpu_trap(" + why + ")\n");
        }
        if (!IntrinsicNames.isForTheHost(name)) {
            return intrinsics.call(instruction.result(), name, call.returned(), call.arguments(), kept.more(call));
        }
        intrinsics.declareHosts(name, call);
        String text = line(instruction.text().without("align"::equals));
        return IntrinsicNames.writesRange(name) ? range(name, call.arguments(), text) : Step.plain(text);
    }

    private Step range(String name, List<Operand> operands, String text) {
        Operand length = operands.get(2);
        String size = length.value().text();
        if (HostSpelling.number(length).isEmpty() && !length.type().equals(Type.Scalar.integer(64))) {
            size = code.value("zext " + length.text() + " to i64");
        }
        List<Step.Access> accesses =
                new ArrayList<>(name.startsWith("llvm.memset") ? List.of() : access(operands.get(1), size, false));
        accesses.addAll(access(operands.get(0), size, true));
        Step step = new Step(Step.Kind.PLAIN, accesses, site -> text);
        step.polls = !accesses.isEmpty() && operands.get(3).value().text().equals("true");
        return step;
    }
}
