package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.text.Operand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Defines each of the GPU's intrinsics as a function that hands its operands to the runtime. The runtime looks the name up at the first call, so an unknown intrinsic does no harm until then.
 */
final class Intrinsics {
    private final HostSpelling spelling;
    private final Strings strings;
    private final Map<String, String> definitions = new LinkedHashMap<>();

    Intrinsics(HostSpelling spelling, Strings strings) {
        this.spelling = spelling;
        this.strings = strings;
    }

    void declare(String intrinsic, Operand result, List<Operand> parameters) {
        definitions.computeIfAbsent(intrinsic, key -> definition(intrinsic, result, parameters));
    }

    String definitions() {
        return String.join("", definitions.values());
    }

    private String definition(String intrinsic, Operand returned, List<Operand> parameters) {
        String name = HostSpelling.named(intrinsic);
        String result = spelling.type(returned);
        List<String> types = parameters.stream().map(spelling::type).toList();
        StringBuilder text = new StringBuilder(IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i) + " %operand" + i)
                .collect(joining(", ", "define internal " + result + " " + name + "(", ") {\n")));
        if (intrinsic.startsWith("llvm.canonicalize")) {
            // This intrinsic would only quiet a signalling NaN, and the host's back end lacks it before LLVM 20.
            return text + "  ret " + result + " %operand0\n}\n";
        }
        boolean gives = !returned.type().equals(Type.VOID);
        text.append("  %places = alloca ptr, i32 " + (types.size() + 1) + "\n");
        if (gives) {
            text.append("  %result = alloca " + result + "\n  store ptr %result, ptr %places\n");
        }
        for (int i = 0; i < types.size(); i++) {
            text.append("""
            %%copy%1$s = alloca %2$s
            store %2$s %%operand%1$s, ptr %%copy%1$s
            %%place%1$s = getelementptr ptr, ptr %%places, i32 %3$s
            store ptr %%copy%1$s, ptr %%place%1$s
          """.formatted(i, types.get(i), i + 1));
        }
        return text + "  call void @rocm_cpu_intrinsic(ptr " + name + ".about, ptr %places)\n"
                + (gives
                        ? "  %value = load " + result + ", ptr %result\n  ret " + result + " %value\n}\n"
                        : "  ret void\n}\n")
                + name + ".about = internal global " + Contract.INTRINSIC + " { "
                + strings.operand(intrinsic)
                + ", i64 " + spelling.accessSize(returned) + ", i64 "
                + (parameters.isEmpty() ? "0" : spelling.accessSize(parameters.get(0)))
                + ", ptr null, ptr null }\n";
    }
}
