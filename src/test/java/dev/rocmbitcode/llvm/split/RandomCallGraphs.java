package dev.rocmbitcode.llvm.split;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Generates a library of independent call graphs, which invite LLVM's optimizations across functions: dead and constant
 * arguments, references, wrappers, function pointers, recursion and static state. Each export enters every graph, and
 * looks large enough for a piece of its own, so every graph is spread over all pieces. The code has no undefined behaviour.
 */
final class RandomCallGraphs {
    static final int EXPORTS = 3;

    private static final String START = """
            typedef unsigned U;
            typedef U (*Op)(U);
            #define D __attribute__((device))
            #define NOINLINE __attribute__((noinline))
            template <int K, int N> struct Nest { static D U f(U x) { return Nest<K, N - 1>::f(Nest<K, N - 1>::f(x)); } };
            template <int K> struct Nest<K, 0> { static D U f(U x) { return x * 3; } };
            #define FOUR(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__
            #define LOOK_LARGE(K) FOUR(FOUR(FOUR(FOUR(Nest<K, 9>::f(1); Nest<K, 9>::f(2);))))
            """;

    private static final String STATE = """
            static D U count, flag, table[2] = {3, 5};
            static D const U first[2] = {7, 9}, second[2] = {7, 9};
            static D Op slot;
            """;

    private static final String PARAMETERS = "(U a, U b, const U& r, Op p)";
    private static final int OPERATIONS = 9;

    private final Random random;
    private final int graphs;

    RandomCallGraphs(long seed, int graphs) {
        this.random = new Random(seed);
        this.graphs = graphs;
    }

    /** The library, whose exports are {@code U enter<N>(U graph, U a, U b, const U* r)}. */
    String library() {
        StringBuilder text = new StringBuilder(START);
        for (int graph = 0; graph < graphs; graph++) {
            text.append("namespace g" + graph + " {\n" + STATE + graph() + "}\n");
        }
        for (int export = 0; export < EXPORTS; export++) {
            text.append(
                    "extern \"C\" D U enter%d(U graph, U a, U b, const U* r) {\n  LOOK_LARGE(%d)\n  switch (graph) {\n"
                            .formatted(export, export));
            for (int graph = 0; graph < graphs; graph++) {
                text.append("  case %d: return g%d::entry%d(a, b, *r);\n".formatted(graph, graph, export));
            }
            text.append("  }\n  return 0;\n}\n");
        }
        return text.toString();
    }

    /** A program that prints one line for each graph, with a checksum of what the exports return for it. */
    String program() {
        return """
                #include <hip/hip_runtime.h>
                #include <cstdio>
                typedef unsigned U;
                %s
                __managed__ U sums[%d], input = 40;
                __global__ void run(U graph, U rounds) {
                  for (U i = 0; i < rounds; i++) {
                    U& sum = sums[graph];
                %s  }
                }
                int main() {
                  for (U graph = 0; graph < sizeof sums / sizeof(U); graph++) {
                    run<<<1, 1>>>(graph, 12);
                    if (hipDeviceSynchronize() != hipSuccess) return 1;
                    std::printf("g%%u %%u\\n", graph, sums[graph]);
                  }
                }
                """.formatted(
                        forEachExport("extern \"C\" __device__ U enter%d(U, U, U, const U*);\n"),
                        graphs,
                        forEachExport("    sum = sum * 31 + enter%d(graph, i %% 3, i / 3, &input);\n"));
    }

    private static String forEachExport(String line) {
        return IntStream.range(0, EXPORTS).mapToObj(line::formatted).collect(joining());
    }

    private String graph() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < OPERATIONS; i++) {
            // Some have equal bodies, and still their own addresses.
            text.append("static D U op%d(U x) { return x * %d + 1; }\n".formatted(i, 2 + random.nextInt(7)));
        }
        // Functions that stay calls mostly alternate with wrappers that are inlined, and pass constants down to them.
        int functions = pick(List.of(2, 3, 3, 5));
        for (int i = 0; i < functions; i++) {
            boolean staysACall = (i % 2 == 0) != rarely();
            String kind = staysACall
                    ? usually("static NOINLINE", "inline NOINLINE", "NOINLINE")
                    : usually("static", "inline", "static inline __attribute__((always_inline))");
            String call = i == 0 ? "0" : call(i - 1, staysACall ? usually("0", "a") : usually("a", "0"), "p");
            text.append(kind + " D U f" + i + PARAMETERS + " { "
                    + (i == 0 || rarely() ? body(i, call) : "return " + call + ";") + " }\n");
        }
        for (int export = 0; export < EXPORTS; export++) {
            String operation =
                    "(a == 1 ? op%d : a == 2 ? op%d : op%d)".formatted(3 * export, 3 * export + 1, 3 * export + 2);
            text.append("static D U entry" + export + "(U a, U b, const U& r) { U t = 0; ");
            text.append("t += " + call(functions - 1, "a", operation) + "; ");
            if (random.nextBoolean()) {
                text.append("t = t * 7 + " + call(usually(1, 0), "a", operation) + "; ");
            }
            text.append("return t; }\n");
        }
        return text.toString();
    }

    private String call(int function, String a, String operation) {
        return "f%d(%s, %s, %s, %s)"
                .formatted(
                        function,
                        a,
                        usually("b", "2"),
                        usually("r", "first[b & 1]", "second[1]", "table[b & 1]", "U(b)"),
                        usually(operation, "op" + random.nextInt(OPERATIONS)));
    }

    private String body(int function, String call) {
        List<String> statements = new ArrayList<>(
                List.of("t += ++count + (a == 0 ? 1 : r);", "t += p(b);", "if (a != 0) t += b * r;", "t += p == op1;"));
        statements.removeIf(statement -> random.nextBoolean());
        if (random.nextBoolean()) {
            statements.add(pick(List.of(
                    "t += &r == &first[1];",
                    "t += flag ? r : table[b & 1];",
                    "flag = b == 3; table[a & 1] += b;",
                    "if (slot) t += slot(b); slot = p;",
                    "static U own; t += own += b;",
                    "if (b & 3) t += f" + function + "(a, b - 1, r, p);")));
        }
        return "U t = 1; " + String.join(" ", statements) + " return t * 5 + " + call + ";";
    }

    private boolean rarely() {
        return random.nextInt(8) == 0;
    }

    @SafeVarargs
    private <T> T usually(T usual, T... others) {
        return rarely() ? others[random.nextInt(others.length)] : usual;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
