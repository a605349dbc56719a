package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Says in other device instructions what the host would do differently from the GPU, or could not do. */
final class Lowering {
    /** The parameter that takes the place of {@code ...}. */
    static final String VARYING_ARGUMENTS = "ptr %cpu.varying";

    /** The GPU makes a loop of a longer copy, so that the lanes' loads and stores mix there too. */
    private static final int LONGEST_WHOLE_COPY = 1024;

    private final Code code;

    Lowering(Code code) {
        this.code = code;
    }

    /** Adds what takes an instruction's place, and tells whether anything does. */
    boolean lower(Instruction instruction) {
        if (instruction.operation() instanceof Instruction.Access access) {
            return access(instruction, access);
        }
        if (instruction.operation() instanceof Instruction.Cast cast) {
            return cast(instruction, cast);
        }
        return instruction.operation() instanceof Instruction.Call call && call(instruction.result(), call);
    }

    private boolean access(Instruction instruction, Instruction.Access access) {
        if (isIn(access.pointer(), Type.Pointer.BUFFER_POINTER)) {
            throw new NotModelled("buffer fat pointers");
        }
        if (!GpuLayout.differs(access.value().type())) {
            return false;
        }
        if (access.atomic()) {
            throw new NotModelled("atomic operations on a pointer of 32 bits");
        }
        String flags = access.plain() ? "" : "volatile ";
        if (access.writes()) {
            GpuLayout.store(code, access.value(), access.pointer(), flags);
        } else {
            code.add(instruction.result(), GpuLayout.load(code, access.value(), access.pointer(), flags));
        }
        return true;
    }

    private boolean cast(Instruction instruction, Instruction.Cast cast) {
        String opcode = instruction.opcode();
        if (opcode.equals("inttoptr") && isIn(cast.to(), Type.Pointer.BUFFER_DESCRIPTOR)) {
            code.add(
                    instruction.result(),
                    "call ptr @llvm.rocm_cpu.descriptor(" + cast.from().text() + ")");
            return true;
        }
        if (opcode.equals("ptrtoint") && isIn(cast.from(), Type.Pointer.BUFFER_DESCRIPTOR)) {
            code.add(
                    instruction.result(),
                    "load " + cast.to().type() + ", ptr addrspace(5) "
                            + cast.from().value());
            return true;
        }
        return (opcode.equals("fptosi") || opcode.equals("fptoui")) && saturate(instruction, cast);
    }

    /** The GPU converts to 32 bits, or a half to 16. That gives the nearest integer that fits, and 0 for a NaN. */
    private boolean saturate(Instruction instruction, Instruction.Cast cast) {
        Type to = cast.to().type();
        Type.Scalar real = (Type.Scalar) element(cast.from().type());
        long bits = ((Type.Scalar) element(to)).bits();
        boolean half = real.name().equals("half");
        if (bits == 1 || real.bits() > 64 || (bits > 32 && !half)) {
            return false;
        }
        Type wide = like(to, real.bits() == 16 ? requireNonNull(Type.FLOATS.get("float")) : real);
        String from = real.bits() == 16
                ? code.value("fpext " + cast.from().text() + " to " + wide)
                : cast.from().value().text();
        int own = half && bits <= 16 ? 16 : 32;
        Type integer = like(to, Type.Scalar.integer(own));
        String lanes = to instanceof Type.Sequence vector ? "v" + vector.length() : "";
        String saturated = code.value("call %s @llvm.%s.sat.%si%s.%sf%s(%s %s)"
                .formatted(integer, instruction.opcode(), lanes, own, lanes, Math.max(32, real.bits()), wide, from));
        String extension = instruction.opcode().equals("fptosi") ? "sext " : "zext ";
        code.add(
                instruction.result(),
                (bits == own ? "bitcast " : bits < own ? "trunc " : extension) + integer + " " + saturated + " to "
                        + to);
        return true;
    }

    private static Type element(Type type) {
        return type instanceof Type.Sequence vector ? vector.element() : type;
    }

    private static Type like(Type shape, Type element) {
        return shape instanceof Type.Sequence vector ? new Type.Sequence(vector.length(), element, true) : element;
    }

    private boolean call(String result, Instruction.Call call) {
        if (call.assembly().isPresent()) {
            List<AssemblyOperands.Value> inputs = call.arguments().stream()
                    .map(argument -> new AssemblyOperands.Value(
                            argument.type(), argument.value().text()))
                    .toList();
            InlineAssembly assembly = new InlineAssembly(call.assembly().get());
            AssemblyOperands operands =
                    new AssemblyOperands(code, assembly, call.returned().type(), inputs);
            assembly.statements().forEach(new AssemblyInstructions(code, operands)::add);
            operands.finish(result, call.returned().typeText().text());
            return true;
        }
        if (call.returned().type() instanceof Type.Function type && type.variadic()) {
            passVarying(result, call, type);
            return true;
        }
        List<Operand> arguments = call.arguments();
        switch (IntrinsicNames.stem(call.callee().text())) {
            case "llvm.va_start" ->
                code.add("store " + VARYING_ARGUMENTS + ", " + arguments.get(0).text());
            case "llvm.va_copy" ->
                code.add("store ptr "
                        + code.value("load ptr, " + arguments.get(1).text()) + ", "
                        + arguments.get(0).text());
            case "llvm.va_end", "llvm.assume" -> {}
            // It would only quiet a signalling NaN, and the host's back end lacks it before LLVM 20.
            case "llvm.canonicalize" ->
                code.add(result, "freeze " + arguments.get(0).text());
            case "llvm.ptrmask" -> {
                Operand mask = arguments.get(1);
                String address = code.value("ptrtoint " + arguments.get(0).text() + " to " + mask.type());
                code.add(
                        result,
                        "inttoptr " + mask.type() + " " + code.value("and " + mask.text() + ", " + address) + " to "
                                + call.returned().type());
            }
            case "llvm.memcpy", "llvm.memmove", "llvm.memcpy.inline" -> {
                return copyWhole(arguments.get(0), arguments.get(1), arguments.get(2), arguments.get(3));
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** The arguments lie one after another in words of four bytes, as LLVM's ExpandVariadics puts them. */
    private void passVarying(String result, Instruction.Call call, Type.Function type) {
        List<Operand> varying = call.arguments()
                .subList(type.parameters().size(), call.arguments().size());
        ToLongFunction<Operand> size = argument -> (DataLayout.GPU.size(argument.type()) + 3) / 4 * 4;
        String buffer = code.allocate(varying.stream().mapToLong(size).sum());
        long offset = 0;
        for (Operand argument : varying) {
            code.add("store " + argument.text() + ", ptr addrspace(5) "
                    + code.value("getelementptr i8, " + buffer + ", i32 " + offset));
            offset += size.applyAsLong(argument);
        }
        Stream<String> fixed = call.arguments().stream()
                .limit(type.parameters().size())
                .map(argument -> argument.typeText()
                        + argument.attributes().stream()
                                .map(clause -> " " + clause.text())
                                .collect(joining())
                        + " " + argument.value());
        code.add(
                result,
                Stream.concat(fixed, Stream.of(buffer))
                        .collect(joining(", ", "call " + type.result() + " " + call.callee() + "(", ")")));
    }

    /** All lanes of a wave load a structure before any stores it. */
    private boolean copyWhole(Operand to, Operand from, Operand length, Operand isVolatile) {
        long size = HostSpelling.number(length).orElse(Long.MAX_VALUE);
        if (size > LONGEST_WHOLE_COPY
                || isIn(to, Type.Pointer.PRIVATE)
                || isIn(from, Type.Pointer.PRIVATE)
                || isIn(from, Type.Pointer.CONSTANT)) {
            return false;
        }
        String own = code.allocate(size);
        String copy = "call void @llvm.memcpy.p0.p0.i64(%s, %s, i64 " + size + ", " + isVolatile.text() + ")";
        code.add(copy.formatted(own, from.text()));
        code.add(copy.formatted(to.text(), own));
        return true;
    }

    private static boolean isIn(Operand operand, int space) {
        return operand.type().equals(new Type.Pointer(space));
    }
}
