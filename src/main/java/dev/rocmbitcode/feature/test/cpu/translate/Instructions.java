package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates the instructions of one function into {@link Step}s. */
final class Instructions {
    private final ModuleText module;
    private final HostSpelling spelling;
    private final Intrinsics intrinsics;
    private final Strings strings;
    private final DebugNodes debugNodes;
    private final List<Operand> parameters;
    private final DataFlow flow;
    private final KeptValues kept;
    private final Code code = new Code();
    private final Lowering lowering = new Lowering(code);
    private final Optional<Shadows> shadows;
    private final Memory memory;

    /** The first of the function's steps. It takes the shadows of the arguments, before anything else uses the slots. */
    private final Step entering;

    Instructions(
            Intrinsics intrinsics,
            DebugNodes debugNodes,
            Header function,
            DataFlow flow,
            KeptValues kept,
            boolean watched) {
        this.spelling = intrinsics.spelling();
        this.module = spelling.module();
        this.intrinsics = intrinsics;
        this.strings = intrinsics.strings();
        this.debugNodes = debugNodes;
        this.parameters = function.parameters();
        this.flow = flow;
        this.kept = kept;

        shadows = watched ? Optional.of(new Shadows(spelling, strings, flow, function)) : Optional.empty();
        entering = shadows.map(Shadows::take).orElseGet(() -> Step.plain(""));
        memory = new Memory(
                spelling,
                new Origins(module, flow),
                code,
                shadows,
                Clause.find(module.attributes(function.global()), "optnone").isEmpty());
    }

    boolean isOptimized() {
        return memory.optimized();
    }

    /** The steps for all of a block's instructions but its phis. */
    List<Step> translate(List<Instruction> block) {
        List<Step> steps = new ArrayList<>();
        for (Instruction instruction : block) {
            int first = steps.size();
            if (DebugNodes.isRecord(instruction)) {
                steps.add(Step.plain(debugNodes.spelled(instruction.text())));
            } else if (!instruction.opcode().equals("phi")) {
                addCode(steps);
                add(instruction, steps);
                boolean mayBeNamed =
                        instruction.result().isEmpty() || instruction.operation() instanceof Instruction.Access;
                String location = debugNodes.location(
                        instruction, () -> mayBeNamed ? flow.neighbours(instruction) : Stream.empty());
                steps.subList(first, steps.size()).forEach(step -> step.location = location);
            }
            kept.keep(instruction.result(), code);
        }
        return steps;
    }

    /** The steps before all others. Ask for them last. */
    List<Step> prologue() {
        List<Step> steps = new ArrayList<>(List.of(entering));
        module.instructions(code.allocations()).forEach(instruction -> add(instruction, steps));
        for (Operand parameter : parameters) {
            steps.add(Step.plain(memory.receive(parameter)));
            kept.keep(parameter.value().text(), code);
        }
        addCode(steps);
        return steps;
    }

    List<Fragment> phis(List<Instruction> block) {
        List<Fragment> phis = new ArrayList<>();
        for (Instruction instruction : block) {
            if (instruction.operation() instanceof Instruction.Phi phi) {
                phis.add(spelling.of(instruction.text()));
                shadows.flatMap(own -> own.phi(instruction.result(), phi))
                        .map(Fragment::new)
                        .ifPresent(phis::add);
            }
        }
        return phis;
    }

    private void addCode(List<Step> steps) {
        module.instructions(code.take()).forEach(instruction -> add(instruction, steps));
    }

    private void add(Instruction instruction, List<Step> steps) {
        try {
            if (lowering.lower(instruction)) {
                addCode(steps);
                return;
            }
            Step step = step(instruction);
            addCode(steps);
            shadows.ifPresent(own -> own.before(instruction, steps));
            steps.add(step);
        } catch (NotModelled gap) {
            code.take();
            steps.add(Step.plain("  call void @rocm_cpu_unsupported("
                    + strings.operand(String.valueOf(gap.getMessage())) + ")\n" + unset(instruction)));
        }
        shadows.ifPresent(own -> steps.add(own.after(instruction)));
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
            return memory.access(instruction, access);
        }
        if (instruction.operation() instanceof Instruction.Call call) {
            return call(instruction, call);
        }
        if (instruction.operation() instanceof Instruction.Allocation allocation) {
            return memory.allocate(instruction, allocation);
        }
        return instruction.operation() instanceof Instruction.Ordering fence
                ? memory.fence(fence)
                : Step.plain(line(instruction.text()));
    }

    private String line(Fragment device) {
        return spelling.of(device) + "\n";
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
            String why = strings.operand(
                    debugNodes.isIn(instruction, "amd_warp_sync_functions.h")
                            ? "the mask of a function such as __shfl_sync is not the set of lanes that call it with that mask."
                            : "it stopped at a failed assert, an abort or a trap.");
            return new Step(
                    Step.Kind.WAIT,
                    List.of(),
                    site -> "  call void @rocm_cpu_meet(i32 " + site + ")\n  call void @rocm_cpu_trap(" + why + ")\n");
        }
        if (IntrinsicNames.flushes(name)) {
            return memory.fence(new Instruction.Ordering("", "acq_rel", ""));
        }
        if (!IntrinsicNames.isForTheHost(name)) {
            return intrinsics.call(instruction.result(), name, call.returned(), call.arguments(), kept.more(call));
        }
        intrinsics.declareHosts(name, call);
        String text = line(instruction.text().without("align"::equals));
        if (name.startsWith("llvm.lifetime.start")) {
            return Step.plain(text
                    + memory.beginLife(call.arguments().get(call.arguments().size() - 1)));
        }
        return IntrinsicNames.writesRange(name)
                ? memory.range(name.startsWith("llvm.memset"), call.arguments(), text)
                : Step.plain(text);
    }
}
