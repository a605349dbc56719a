package dev.rocmbitcode.feature.test.cpu.translate;

import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Computes the {@link Shadow} of an instruction's result from those of its operands. What only moves bits is followed exactly, so a structure's padding
 * may go anywhere. Where a rule is not exact, it errs towards bits that are set.
 *
 * @param code gets the host's instructions
 */
record ShadowRules(Code code, HostSpelling spelling, Function<Operand, Shadow> shadows) {
    Shadow of(Instruction instruction) {
        List<Operand> operands = instruction.operation().operands();
        String opcode = instruction.opcode();
        if (instruction.operation() instanceof Instruction.Call call) {
            return intrinsic(call);
        }
        Shadow first = shadows.apply(operands.get(0));
        if (instruction.operation() instanceof Instruction.Cast cast) {
            return cast(opcode, first, Shadow.typeFor(cast.to().type()));
        }
        if (instruction.operation() instanceof Instruction.Comparison comparison) {
            return compare(comparison.predicate(), operands.get(0), operands.get(1));
        }
        return switch (opcode) {
            case "freeze", "fneg" -> first;
            case "add", "sub", "mul", "xor" -> either(first, shadows.apply(operands.get(1)));
            case "and", "or" -> mask(opcode, operands.get(0), operands.get(1));
            case "shl", "lshr", "ashr" ->
                either(
                        first.isClean() ? first : apply(opcode, first, value(operands.get(1))),
                        spread(operands.subList(1, 2), first.type()));
            case "fcmp" -> spread(operands, Shadow.bits(first.type()));
            case "select" -> select(operands.get(0), operands.get(1), operands.get(2));
            case "extractelement", "extractvalue" -> rearrange(opcode, operands, 1);
            case "insertelement", "insertvalue", "shufflevector" -> rearrange(opcode, operands, 2);
            case "getelementptr" -> {
                long width = operands.stream()
                        .mapToLong(operand -> Shadow.width(operand.type()))
                        .max()
                        .orElse(0);
                Type address = Type.Scalar.integer(64);
                yield spread(operands, width == 0 ? address : new Type.Sequence(width, address, true));
            }
            default -> spread(operands, first.type());
        };
    }

    private String value(Operand operand) {
        return spelling.of(operand.value()).text();
    }

    private Shadow make(Type type, String instruction) {
        return new Shadow(type, code.value(instruction));
    }

    private Shadow apply(String opcode, Shadow left, String right) {
        return make(left.type(), opcode + " " + left + ", " + right);
    }

    private Shadow not(Shadow bits) {
        return apply("xor", bits, Shadow.unset(bits.type()).value());
    }

    private Shadow either(Shadow one, Shadow other) {
        return one.isClean() ? other : other.isClean() ? one : apply("or", one, other.value());
    }

    private Shadow test(String predicate, Shadow left, String right) {
        return make(Shadow.bits(left.type()), "icmp " + predicate + " " + left + ", " + right);
    }

    /** One bit, which tells whether any is unset. An aggregate counts as set. */
    Shadow any(Shadow shadow) {
        if (shadow.isClean() || GpuLayout.isAggregate(shadow.type())) {
            return Shadow.clean(Shadow.BIT);
        }
        Shadow each = test("ne", shadow, "zeroinitializer");
        Type joined = Type.Scalar.integer(Math.max(1, Shadow.width(shadow.type())));
        return Shadow.width(shadow.type()) == 0
                ? each
                : test("ne", make(joined, "bitcast " + each + " to " + joined), "0");
    }

    /** Each number of the result is all unset if any bit that it is computed from is. */
    private Shadow spread(List<Operand> operands, Type type) {
        return operands.stream()
                .map(operand -> spread(shadows.apply(operand), type))
                .reduce(this::either)
                .orElseGet(() -> Shadow.clean(type));
    }

    private Shadow spread(Shadow from, Type type) {
        if (from.isClean()) {
            return Shadow.clean(type);
        }
        boolean alike = Shadow.width(from.type()) == Shadow.width(type) && !GpuLayout.isAggregate(from.type());
        Shadow bits = alike ? test("ne", from, "zeroinitializer") : any(from);
        if (bits.type().equals(type)) {
            return bits;
        }
        return make(
                type,
                alike && !GpuLayout.isAggregate(type)
                        ? "sext " + bits + " to " + type
                        : "select " + bits + ", " + Shadow.unset(type) + ", " + Shadow.clean(type));
    }

    /** A set 0 decides a bit of an {@code and}, and a set 1 one of an {@code or}. */
    private Shadow mask(String opcode, Operand left, Operand right) {
        Shadow unset = either(shadows.apply(left), shadows.apply(right));
        for (Operand operand : List.of(left, right)) {
            Shadow bits = new Shadow(unset.type(), value(operand));
            unset = apply(
                    "and",
                    unset,
                    either(opcode.equals("and") ? bits : not(bits), shadows.apply(operand))
                            .value());
        }
        return unset;
    }

    private Shadow cast(String opcode, Shadow from, Type type) {
        return switch (opcode) {
            case "trunc", "zext", "sext", "bitcast" -> make(type, opcode + " " + from + " to " + type);
            default -> spread(from, type);
        };
    }

    /** The result is set if the set bits decide it. */
    private Shadow compare(String predicate, Operand left, Operand right) {
        Shadow unset = either(shadows.apply(left), shadows.apply(right));
        Shadow some = test("ne", unset, "zeroinitializer");
        if (!left.type().equals(unset.type())) {
            return some;
        }
        Shadow bits = new Shadow(unset.type(), value(left));
        if (predicate.equals("eq") || predicate.equals("ne")) {
            Shadow differences =
                    apply("and", not(unset), apply("xor", bits, value(right)).value());
            return apply("and", some, test("eq", differences, "zeroinitializer").value());
        }
        if (!right.value().locals().isEmpty()) {
            return some;
        }
        Shadow least = test(predicate, apply("and", not(unset), bits.value()), value(right));
        Shadow depends = apply(
                "xor", least, test(predicate, either(bits, unset), value(right)).value());
        return predicate.startsWith("s") ? either(depends, test("slt", unset, "zeroinitializer")) : depends;
    }

    private Shadow select(Operand condition, Operand one, Operand other) {
        Shadow first = shadows.apply(one);
        Shadow second = shadows.apply(other);
        Type type = first.type();
        Shadow chosen = make(type, "select " + spelling.of(condition.text()) + ", " + first + ", " + second);
        Shadow undecided = shadows.apply(condition);
        if (undecided.isClean()) {
            return chosen;
        }
        // This is how LLVM writes && and ||, where both choices may be the same.
        Shadow differs = type.equals(Shadow.bits(type))
                ? either(either(first, second), apply("xor", new Shadow(type, value(one)), value(other)))
                : Shadow.unset(type);
        return make(type, "select " + undecided + ", " + differs + ", " + chosen);
    }

    /** The same instruction on the shadows of its first operands. */
    private Shadow rearrange(String opcode, List<Operand> operands, int moved) {
        Type type = shadows.apply(operands.get(0)).type();
        StringJoiner text = new StringJoiner(", ", opcode + " ", "");
        for (int i = 0; i < operands.size(); i++) {
            Operand operand = operands.get(i);
            text.add(
                    i < moved
                            ? shadows.apply(operand).toString()
                            : spelling.of(operand.text()).text());
            if (i > 0 && moved == 1) {
                type = type instanceof Type.Struct struct
                        ? struct.fields().get(Integer.parseInt(operand.value().text()))
                        : ((Type.Sequence) type).element();
            } else if (i == 2 && opcode.equals("shufflevector")) {
                type = new Type.Sequence(Shadow.width(operand.type()), ((Type.Sequence) type).element(), true);
            }
        }
        return make(type, text.toString());
    }

    /** Those that give integers may pick or pack bits, and so count as set, but for the plainest. */
    private Shadow intrinsic(Instruction.Call call) {
        Type result = call.returned().type();
        String callee = call.callee().text();
        boolean isReal = result instanceof Type.Scalar scalar
                ? !scalar.isInteger()
                : Shadow.width(result) > 0
                        && !Shadow.typeFor(result).equals(result)
                        && !callee.startsWith("@llvm.amdgcn.");
        boolean isPlain = Set.of(
                        "llvm.smin", "llvm.smax", "llvm.umin", "llvm.umax", "llvm.abs", "llvm.vector.reduce.add")
                .contains(IntrinsicNames.stem(callee));
        return IntrinsicNames.computes(callee) && (isReal || isPlain)
                ? spread(call.arguments(), Shadow.typeFor(result))
                : Shadow.clean(result);
    }
}
