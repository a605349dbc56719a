package dev.rocmbitcode.feature.triton;

import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a function's IR type, and its prototype where that is known, into Triton's types. */
final class Signatures {
    private static final Map<String, String> FLOATS =
            Map.of("half", "float16", "bfloat", "bfloat16", "float", "float32", "double", "float64");

    /** Pointers to shared and to private memory have 32 bits, and Triton has none of those. */
    private static final Set<Integer> SPACES = Set.of(Type.Pointer.GENERIC, Type.Pointer.GLOBAL, Type.Pointer.CONSTANT);

    private Signatures() {}

    static TritonExport export(
            String symbol, String callee, String shown, Symbol definition, Optional<Prototype> prototype) {
        Shape.Function function = (Shape.Function) definition.shape();
        List<Shape.Value> inIr = new ArrayList<>(List.of(function.result()));
        inIr.addAll(function.parameters());
        if (function.variadic()) {
            return TritonExport.uncallable(symbol, shown, "it takes a varying number of arguments");
        }

        List<SourceType> declared = prototype
                .map(known -> Stream.concat(Stream.of(known.result()), known.parameters().stream())
                        .toList())
                .orElse(List.of());
        for (int i = 0; i < declared.size(); i++) {
            SourceType type = declared.get(i);
            if (!type.pointer()
                    && type.dtype().isEmpty()
                    && (i > 0 || !function.result().type().equals(Type.VOID) || declared.size() != inIr.size())) {
                return TritonExport.uncallable(
                        symbol,
                        shown,
                        "it " + (i == 0 ? "returns " : "takes ") + type.spelling()
                                + " by value, and Triton passes only numbers and pointers");
            }
        }
        List<String> types = new ArrayList<>();
        for (int i = 0; i < inIr.size(); i++) {
            type(inIr.get(i), declared.size() == inIr.size() ? declared.get(i) : null)
                    .ifPresent(types::add);
        }
        if (types.size() < inIr.size() || (prototype.isPresent() && declared.size() != inIr.size())) {
            return TritonExport.uncallable(
                    symbol,
                    shown,
                    "its type in IR is " + definition.signature() + ", and Triton passes only numbers and pointers");
        }
        String name = TritonExport.nameIn(shown);
        List<TritonExport.Parameter> parameters = new ArrayList<>();
        StringJoiner declaration = new StringJoiner(
                ", ",
                (declared.isEmpty()
                                ? inIr.get(0).type().toString()
                                : declared.get(0).spelling()) + " " + name + "(",
                ")");
        for (int i = 1; i < inIr.size(); i++) {
            String parameter = prototype.isPresent() ? prototype.get().names().get(i - 1) : "";
            parameters.add(new TritonExport.Parameter(parameter, types.get(i)));
            declaration.add(
                    declared.isEmpty()
                            ? inIr.get(i).type().toString()
                            : (declared.get(i).spelling() + " " + parameter).strip());
        }
        return new TritonExport(symbol, callee, name, declaration.toString(), types.get(0), parameters, "");
    }

    private static Optional<String> type(Shape.Value inIr, @Nullable SourceType declared) {
        if (inIr.type().equals(Type.VOID)) {
            return Optional.of("None");
        }
        if (inIr.pointee() != null || inIr.passing().contains("inreg")) {
            return Optional.empty();
        }
        if (inIr.type() instanceof Type.Pointer pointer && SPACES.contains(pointer.space())) {
            return Optional.of(
                    declared == null || declared.dtype().isEmpty()
                            ? "Pointer()"
                            : "Pointer(tl." + declared.dtype() + ")");
        }
        return dtype(inIr.type()).map(passed -> {
            if (declared == null) {
                return passed.matches("int(8|\\d\\d)") ? "AnyInteger(tl." + passed + ")" : "Number(tl." + passed + ")";
            }
            return declared.dtype().replace("uint", "int").equals(passed)
                    ? "Number(tl." + declared.dtype() + ")"
                    : "Number(tl." + declared.dtype() + ", passed_as=tl." + passed + ")";
        });
    }

    private static Optional<String> dtype(Type type) {
        return Stream.of(1, 8, 16, 32, 64)
                .filter(bits -> type.equals(Type.Scalar.integer(bits)))
                .findFirst()
                .map(bits -> "int" + bits)
                .or(() -> Optional.ofNullable(FLOATS.get(type.toString())));
    }
}
