package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.DataLayout;
import dev.rocmbitcode.llvm.ir.Type;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The registers that inline assembly names as {@code $0} and so on, with the value that each holds so far. */
final class AssemblyOperands {
    private static final Pattern REGISTER = Pattern.compile("\\$\\{?(\\d+)}?");
    private static final Pattern INTEGER = Pattern.compile("(-?)(?:0[xX](\\p{XDigit}{1,16})|(\\d{1,19}))");

    private final Code code;
    private final List<Type> results;
    private final Map<Integer, Value> registers = new HashMap<>();

    /** A value of the IR. */
    record Value(Type type, String text) {}

    AssemblyOperands(Code code, InlineAssembly assembly, Type returned, List<Value> inputs) {
        this.code = code;
        results = returned instanceof Type.Struct struct
                ? struct.fields()
                : returned.equals(Type.VOID) ? List.of() : List.of(returned);
        for (int i = 0; i < results.size(); i++) {
            registers.put(i, new Value(results.get(i), Code.garbage(results.get(i))));
        }
        // An operand in memory is an argument even if it is written. It gets no register, so that it cannot be used.
        Iterator<Value> input = inputs.iterator();
        List<String> constraints = assembly.constraints();
        for (int i = 0; i < constraints.size(); i++) {
            String constraint = constraints.get(i);
            if (constraint.contains("*")) {
                input.next();
            } else if (!constraint.startsWith("=")) {
                registers.put(constraint.matches("\\d+") ? Integer.parseInt(constraint) : i, input.next());
            }
        }
        if (assembly.clobbersMemory()) {
            code.add(AssemblyInstructions.PAUSE);
        }
    }

    /** An operand's value, as a type. A register of another size is cut, or filled with zeros. */
    String read(InlineAssembly.Statement statement, int index, Type type) {
        String word = statement.operands().get(index);
        if (type instanceof Type.Scalar real && !real.isInteger() && word.matches("-[$|].*|\\|.+\\|")) {
            boolean negated = word.startsWith("-");
            String inner = read(statement.withOnly(word.substring(1, word.length() - (negated ? 0 : 1))), 0, type);
            return code.value(
                    negated
                            ? "fneg " + type + " " + inner
                            : "call %1$s @llvm.fabs.f%2$s(%1$s %3$s)".formatted(type, real.bits(), inner));
        }
        Optional<Value> known = register(word).map(registers::get).or(() -> literal(word, type));
        if (word.matches("exec(_lo|_hi)?")) {
            String mask = code.value("call i64 @llvm.amdgcn.ballot.i64(i1 true)");
            known = Optional.of(new Value(
                    Type.Scalar.integer(64), word.endsWith("hi") ? code.value("lshr i64 " + mask + ", 32") : mask));
        }
        return convert(known.orElseThrow(statement::unknown), type);
    }

    void write(InlineAssembly.Statement statement, Value value) {
        registers.put(register(statement.operands().get(0)).orElseThrow(statement::unknown), value);
    }

    /** Gives the results their name. {@code type} is theirs, as the module spells it. */
    void finish(String result, String type) {
        String all = "poison";
        for (int i = 0; i < results.size(); i++) {
            String one = convert(requireNonNull(registers.get(i)), results.get(i));
            all = results.size() == 1
                    ? one
                    : code.value("insertvalue " + type + " " + all + ", " + results.get(i) + " " + one + ", " + i);
        }
        if (!result.isEmpty()) {
            code.add(result, "freeze " + type + " " + all);
        }
    }

    private static Optional<Integer> register(String word) {
        Matcher register = REGISTER.matcher(word);
        return register.matches() ? Optional.of(Integer.valueOf(register.group(1))) : Optional.empty();
    }

    private static Optional<Value> literal(String word, Type type) {
        Matcher integer = INTEGER.matcher(word);
        if (integer.matches()) {
            BigInteger size =
                    integer.group(2) == null ? new BigInteger(integer.group(3)) : new BigInteger(integer.group(2), 16);
            return Optional.of(new Value(
                    Type.Scalar.integer(64),
                    String.valueOf((integer.group(1).isEmpty() ? size : size.negate()).longValue())));
        }
        if (!word.matches("-?\\d+\\.\\d*") || !(type instanceof Type.Scalar scalar) || scalar.bits() < 32) {
            return Optional.empty();
        }
        long bits = scalar.bits() == 32
                ? Float.floatToIntBits(Float.parseFloat(word))
                : Double.doubleToLongBits(Double.parseDouble(word));
        return Optional.of(new Value(Type.Scalar.integer(64), String.valueOf(bits)));
    }

    private String convert(Value value, Type type) {
        if (value.type.equals(type)) {
            return value.text;
        }
        Type.Scalar from = integer(value.type);
        Type.Scalar to = integer(type);
        String bits = code.value((value.type instanceof Type.Pointer ? "ptrtoint " : "bitcast ") + value.type + " "
                + value.text + " to " + from);
        String sized = from.equals(to)
                ? bits
                : code.value((from.bits() < to.bits() ? "zext " : "trunc ") + from + " " + bits + " to " + to);
        return code.value((type instanceof Type.Pointer ? "inttoptr " : "bitcast ") + to + " " + sized + " to " + type);
    }

    private static Type.Scalar integer(Type type) {
        if (GpuLayout.isAggregate(type)) {
            throw new NotModelled("a structure as an operand of inline assembly");
        }
        return Type.Scalar.integer(
                type instanceof Type.Scalar scalar ? scalar.bits() : 8 * DataLayout.GPU.storeSize(type));
    }
}
