package dev.rocmbitcode.feature.triton;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a function's IR type, and its prototype where that is known, into Triton's types. */
final class Signatures {
    private static final Pattern FUNCTION = Pattern.compile("(.*?) \\((.*)\\)");
    private static final Map<String, String> SCALARS = Map.of(
            "i1",
            "int1",
            "i8",
            "int8",
            "i16",
            "int16",
            "i32",
            "int32",
            "i64",
            "int64",
            "half",
            "float16",
            "bfloat",
            "bfloat16",
            "float",
            "float32",
            "double",
            "float64");

    private Signatures() {}

    static TritonExport export(
            String symbol, String callee, String shown, String signature, Optional<Prototype> prototype) {
        Matcher function = FUNCTION.matcher(signature.replaceAll(" (sign|zero)ext", ""));
        if (!function.matches()) {
            return TritonExport.uncallable(symbol, shown, TritonExport.VARIABLE);
        }
        List<String> inIr = new ArrayList<>(List.of(function.group(1)));
        if (!function.group(2).isEmpty()) {
            inIr.addAll(List.of(function.group(2).split(", ", -1)));
        }
        if (inIr.contains("...")) {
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
                    && (i > 0 || !inIr.get(0).equals("void") || declared.size() != inIr.size())) {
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
                    symbol, shown, "its type in IR is " + signature + ", and Triton passes only numbers and pointers");
        }
        String name = TritonExport.nameIn(shown);
        List<TritonExport.Parameter> parameters = new ArrayList<>();
        StringJoiner declaration = new StringJoiner(
                ", ", (declared.isEmpty() ? inIr.get(0) : declared.get(0).spelling()) + " " + name + "(", ")");
        for (int i = 1; i < inIr.size(); i++) {
            String parameter = prototype.isPresent() ? prototype.get().names().get(i - 1) : "";
            parameters.add(new TritonExport.Parameter(parameter, types.get(i)));
            declaration.add(declared.isEmpty() ? inIr.get(i) : (declared.get(i).spelling() + " " + parameter).strip());
        }
        return new TritonExport(symbol, callee, name, declaration.toString(), types.get(0), parameters, "");
    }

    private static Optional<String> type(String inIr, @Nullable SourceType declared) {
        if (inIr.equals("void")) {
            return Optional.of("None");
        }
        // Pointers to shared and to private memory have 32 bits, and Triton has none of those.
        if (inIr.matches("ptr( addrspace\\([14]\\))?")) {
            return Optional.of(
                    declared == null || declared.dtype().isEmpty()
                            ? "Pointer()"
                            : "Pointer(tl." + declared.dtype() + ")");
        }
        return Optional.ofNullable(SCALARS.get(inIr)).map(passed -> {
            if (declared == null) {
                return passed.matches("int(8|\\d\\d)") ? "AnyInteger(tl." + passed + ")" : "Number(tl." + passed + ")";
            }
            return declared.dtype().replace("uint", "int").equals(passed)
                    ? "Number(tl." + declared.dtype() + ")"
                    : "Number(tl." + declared.dtype() + ", passed_as=tl." + passed + ")";
        });
    }
}
