package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Translates calls of the GPU's intrinsics. Most go to a function that hands the operands to the runtime. That looks the
 * name up at the first call, so an unknown intrinsic does no harm until then.
 */
final class Intrinsics {
    static final Set<String> NO_VALUE = Set.of("undef", "poison");

    private final HostSpelling spelling;
    private final Strings strings;
    private final Map<List<Object>, String> functions = new HashMap<>();
    private final Map<String, String> declarations = new TreeMap<>();
    private final StringBuilder definitions = new StringBuilder();
    private int reads;

    Intrinsics(HostSpelling spelling, Strings strings) {
        this.spelling = spelling;
        this.strings = strings;
    }

    HostSpelling spelling() {
        return spelling;
    }

    Strings strings() {
        return strings;
    }

    /** Declares an intrinsic that the host's back end compiles. */
    void declareHosts(String name, Instruction.Call call) {
        declarations.computeIfAbsent(
                HostSpelling.named(name),
                host -> call.arguments().stream()
                        .map(spelling::type)
                        .collect(joining(", ", "declare " + spelling.type(call.returned()) + " " + host + "(", ")\n")));
    }

    String definitions() {
        return String.join("", declarations.values()) + definitions;
    }

    /** {@code more} has numbers that the runtime gets after the operands. */
    Step call(String result, String name, Operand returned, List<Operand> arguments, List<String> more) {
        int axis = name.charAt(name.length() - 1) - 'x';
        return switch (name) {
            case "llvm.amdgcn.workitem.id.x", "llvm.amdgcn.workitem.id.y", "llvm.amdgcn.workitem.id.z" -> {
                String lane = "%cpu.lane." + reads++;
                yield Step.plain("  " + lane + " = load ptr, ptr @rocm_cpu_running\n  " + lane
                        + ".id = getelementptr i8, ptr " + lane + ", i32 " + (Contract.THREAD_OFFSET + 4 * axis)
                        + "\n  " + result + " = load i32, ptr " + lane + ".id\n");
            }
            case "llvm.amdgcn.workgroup.id.x", "llvm.amdgcn.workgroup.id.y", "llvm.amdgcn.workgroup.id.z" ->
                running(result, "i32", "3, i32 " + axis);
            case "llvm.instrprof.increment", "llvm.instrprof.increment.step" ->
                Step.plain(arguments.stream()
                        .skip(1)
                        .map(argument -> argument.text().text())
                        .collect(joining(
                                ", ", "  call void @rocm_cpu_count(", name.endsWith("step") ? ")\n" : ", i64 1)\n")));
            case "llvm.amdgcn.dispatch.ptr" -> running(result, "ptr", "1");
            case "llvm.amdgcn.implicitarg.ptr" -> running(result, "ptr", "2");
            case "llvm.amdgcn.s.barrier", "llvm.amdgcn.s.barrier.wait", "llvm.amdgcn.s.barrier.signal" -> {
                // Only the barrier of the whole block, -1, is known. Waiting for all at the wait keeps what a signal
                // promises.
                if (!arguments.isEmpty() && !arguments.get(0).value().text().equals("-1")) {
                    throw new NotModelled("named barriers");
                }
                yield name.endsWith("signal")
                        ? Step.plain("")
                        : new Step(
                                Step.Kind.WAIT,
                                List.of(),
                                site -> "  call void @rocm_cpu_meet(i32 " + (site + Contract.BARRIER_SITE) + ")\n");
            }
            default ->
                IntrinsicNames.onlyPauses(name)
                        ? new Step(Step.Kind.PAUSE, List.of(), site -> "")
                        : inRuntime(result, name, returned, arguments, more);
        };
    }

    private static Step running(String result, String type, String field) {
        return Step.plain("  " + result + " = load " + type + ", ptr getelementptr (" + Contract.RUNNING
                + ", ptr @rocm_cpu_running, i32 0, i32 " + field + ")\n");
    }

    private Step inRuntime(String result, String name, Operand returned, List<Operand> arguments, List<String> more) {
        List<Type> types = new ArrayList<>();
        StringBuilder values = new StringBuilder();
        for (Operand argument : arguments) {
            types.add(argument.type());
            String value = NO_VALUE.contains(argument.value().text())
                    ? Code.garbage(argument.type())
                    : spelling.of(argument.value())
                            .edited(word -> NO_VALUE.contains(word) ? "zeroinitializer" : word)
                            .text();
            values.append(spelling.type(argument) + " " + value + ", ");
        }
        more.forEach(number -> {
            types.add(Type.Scalar.integer(32));
            values.append("i32 " + number + ", ");
        });
        String function = functions.computeIfAbsent(
                List.of(name, returned.type(), types), key -> define(name, returned.type(), types));
        String start = "  " + (result.isEmpty() ? "" : result + " = ") + "call " + spelling.type(returned.type()) + " "
                + function + "(" + values + "i32 ";
        Step.Kind kind = name.equals("llvm.amdgcn.s.sleep")
                ? Step.Kind.SLEEP
                : isTimeless(name) ? Step.Kind.PLAIN : Step.Kind.WAIT;
        return new Step(
                kind, IntrinsicNames.accessesMemory(name) ? Step.ANY_ACCESS : List.of(), site -> start + site + ")\n");
    }

    /** Whether its result depends neither on the other lanes nor on when it is called. */
    private boolean isTimeless(String name) {
        Global declared = spelling.module().find(Names.global(name));
        List<Clause> attributes =
                declared == null ? List.of() : spelling.module().attributes(declared);
        boolean pure = Clause.find(attributes, "readnone").isPresent()
                || Clause.find(attributes, "memory")
                        .filter(memory -> memory.value().equals("none"))
                        .isPresent();
        return name.startsWith("llvm.rocm_cpu.")
                || (pure && Clause.find(attributes, "convergent").isEmpty());
    }

    private String define(String intrinsic, Type returned, List<Type> parameters) {
        String name = "@intrinsic." + functions.size();
        String result = spelling.type(returned);
        List<String> types = parameters.stream().map(spelling::type).toList();
        boolean gives = !returned.equals(Type.VOID);
        definitions.append(IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i) + " %operand" + i + ", ")
                .collect(joining("", "define internal " + result + " " + name + "(", "i32 %site) #0 {\n")));
        definitions.append("  %places = alloca ptr, i32 " + (types.size() + 1) + "\n");
        if (gives) {
            definitions.append("  %result = alloca " + result + "\n  store ptr %result, ptr %places\n");
        }
        for (int i = 0; i < types.size(); i++) {
            definitions.append("""
                      %%copy%1$s = alloca %2$s
                      store %2$s %%operand%1$s, ptr %%copy%1$s
                      %%place%1$s = getelementptr ptr, ptr %%places, i32 %3$s
                      store ptr %%copy%1$s, ptr %%place%1$s
                    """.formatted(i, types.get(i), i + 1));
        }
        definitions
                .append("  %caller = call ptr @llvm.returnaddress(i32 0)\n")
                .append("  call void @rocm_cpu_intrinsic(ptr " + name
                        + ".about, ptr %places, i32 %site, ptr %caller)\n")
                .append(
                        gives
                                ? "  %value = load " + result + ", ptr %result\n  ret " + result + " %value\n}\n"
                                : "  ret void\n}\n")
                .append(Stream.concat(Stream.of(returned), parameters.stream())
                        .map(type -> "i32 " + (type instanceof Type.Pointer ? 8 : DataLayout.GPU.storeSize(type)))
                        .collect(joining(
                                ", ", name + ".sizes = private constant [" + (types.size() + 1) + " x i32] [", "]\n")))
                .append(name + ".about = internal global " + Contract.INTRINSIC + " { " + strings.operand(intrinsic)
                        + ", ptr " + name + ".sizes, ptr null, ptr null, ptr null }\n");
        return name;
    }
}
