package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.split.LargeLibrary;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After any edits, the incremental result and the cached one are a clean build's, byte for byte, and have the code of a build without precompiled headers or splitting. */
class RandomEditsTest {
    private static final List<String> FOLDERS = List.of("src/main/hip/", "src/main/include/", "early/");

    /** Ways for a unit to include a header, and to ask for one. */
    private static final List<String> INCLUDES = List.of(
            "#include \"NAME\"\n",
            "#include \"NAME\"\n",
            "#include <NAME>\n",
            "#include <cstdint>\n#include \"NAME\"\n",
            "#import \"NAME\"\n",
            "#define H \"NAME\"\n#include H\n");

    private static final List<String> PROBES = List.of(
            "#if __has_include(<optional.h>)",
            "#define HAS __has_include\n#if HAS(<optional.h>)",
            "#define OPTIONAL \"../../../early/optional.h\"\n#if __has_include(OPTIONAL)");

    /** What a header may leave behind for the units. */
    private static final List<String> PRAGMAS = List.of(
            "",
            "#pragma pack(1)\n",
            "#undef SAVED\n#define SAVED 3\n#pragma push_macro(\"SAVED\")\n#undef SAVED\n#define SAVED 4\n",
            "#if __has_include_next(<h1.h>)\n#undef SAVED\n#define SAVED 5\n#endif\n");

    @TempDir
    Path temporary;

    @ParameterizedTest
    @CsvSource({"1, false", "2, true"})
    void incrementalAndCachedBuildsEqualCleanOnes(long seed, boolean split) {
        Random random = new Random(seed);
        Map<String, String> files = new TreeMap<>();
        Map<String, String> properties = new TreeMap<>();
        files.put("late/h0.h", header(0, 0, random));
        files.put("late/h1.h", header(1, 0, random));
        IntStream.range(0, 5).forEach(unit -> files.put("src/main/hip/u" + unit + ".hip", unit(unit, random)));
        if (split) {
            files.put(
                    "src/main/hip/bulk.hip",
                    LargeLibrary.HEAVY.replace("#pragma once", "") + LargeLibrary.exports("bulk", 60, "0"));
        }
        Project incremental = project("incremental");
        List<String> history = new ArrayList<>();

        for (int step = 0; step < 10; step++) {
            Map<String, String> before = Map.copyOf(files);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                history.add(edit(random, files, properties));
            }
            before.keySet().stream()
                    .filter(name -> !files.containsKey(name) && Files.exists(incremental.path(name)))
                    .forEach(incremental::delete);
            Project cached = project("cached" + step);
            Project clean = new Project(temporary.resolve("clean" + step), Llvm.any());
            Project plain = project("plain" + step)
                    .property("rocm.precompiledHeaders", "off")
                    .property("rocm.splitOptimization", "off");
            for (Project project : List.of(incremental, cached, plain, configured(clean))) {
                files.forEach((name, text) -> {
                    if (!text.equals(before.get(name)) || !Files.exists(project.path(name))) {
                        project.write(name, text);
                    }
                });
                properties.forEach(project::property);
            }

            if (random.nextInt(3) == 0) {
                history.add("saved during the build");
                buildWhileSaving(incremental, "late/h" + random.nextInt(2) + ".h", random);
            }
            incremental.build();
            assertThat(clean.build().ran("split")).as("%s", history).hasSize(split ? 1 : 0);
            plain.build();

            assertThat(cached.build().commands()).as("%s", history).isEmpty();
            assertThat(incremental.results())
                    .as("%s", history)
                    .isEqualTo(clean.results())
                    .isEqualTo(cached.results());
            assertThat(values(incremental)).as("%s", history).isNotEmpty().isEqualTo(values(plain));
        }
    }

    /** A build starts with another value in a header, and the right one is saved once a compiler has read that. */
    private static void buildWhileSaving(Project project, String header, Random random) {
        String right = project.read(header);
        project.write("saved", right)
                .write(header, right.replaceFirst("= \\d", "= " + (7 + random.nextInt(3))))
                .write("during", "cat saved >" + header)
                .build();
        project.write("during", "").write(header, right);
    }

    private static List<String> values(Project project) {
        Path library = project.output("lib")
                .resolve(project.results().keySet().iterator().next());
        return Pattern.compile("(?s)define [^\\n]*@(u\\d)\\(.*?(ret i32 \\d+)")
                .matcher(Llvm.any().ir(library).text())
                .results()
                .map(match -> match.group(1) + " " + match.group(2))
                .sorted()
                .toList();
    }

    private static String edit(Random random, Map<String, String> files, Map<String, String> properties) {
        int unit = random.nextInt(6);
        int header = random.nextInt(2);
        String shadow = FOLDERS.get(random.nextInt(FOLDERS.size())) + "h" + header + ".h";
        String source = "src/main/hip/u" + unit + ".hip";
        int kind = random.nextInt(9);
        switch (kind) {
            case 0, 1 -> files.put(source, unit(unit, random));
            case 2 -> files.remove(unit == 0 ? shadow : source);
            case 3 -> files.put("late/h" + header + ".h", header(header, random.nextInt(3), random));
            case 4 -> files.put(shadow, header(header, 3 + random.nextInt(3), random));
            case 5 -> files.keySet().removeIf(name -> name.endsWith(".h") && !name.startsWith("late/"));
            case 6 -> files.compute("early/optional.h", (name, text) -> text == null ? "" : null);
            case 7 -> properties.put("flag", String.valueOf(random.nextInt(3)));
            default -> {
                properties.put("rocm.gpuTargets", random.nextBoolean() ? "gfx90a" : "gfx1030");
                properties.put("rocm.buildType", random.nextBoolean() ? "Release" : "Debug");
            }
        }
        return kind + " " + source + " " + shadow;
    }

    private static String header(int index, int value, Random random) {
        return "#pragma once\n" + (index == 0 ? include("h1.h") : "") + "constexpr int h" + index + " = " + value
                + ";\n" + pick(PRAGMAS, random);
    }

    private static String unit(int index, Random random) {
        boolean shallow = random.nextInt(5) == 0;
        return pick(INCLUDES, random).replace("NAME", shallow ? "h1.h" : "h0.h") + "// " + random.nextInt(2) + "\n"
                + pick(PROBES, random) + "\n#define EXTRA 1000\n#else\n#define EXTRA 0\n#endif\n"
                + "#pragma pop_macro(\"SAVED\")\nstruct Packed { char c; int i; };\n"
                + function(
                        "u" + index,
                        (shallow ? "" : "h0 * 10 + ") + "h1 * 100 + EXTRA + FLAG * 10000 + SAVED * 100000"
                                + " + sizeof(Packed) * 1000000 + " + random.nextInt(2));
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Project project(String folder) {
        return configured(new Project(temporary, folder, Llvm.any()));
    }

    /** Its compiler runs the script "during", if the project has one, after it has read any header. */
    private Project configured(Project project) {
        Path compiler = temporary.resolve("tools/clang++");
        if (!Files.exists(compiler)) {
            new Project(temporary, "tools", Llvm.any())
                    .script("clang++", Llvm.any().bin() + """
                    /clang++ "$@" || exit
                    case "$*" in *-dependency-file*) if mv during ran 2>/dev/null; then sh ran; fi;; esac""");
        }
        // A folder that is empty in one checkout and missing in another would be a real difference to "../".
        Programs.run(project.path(""), "mkdir", "-p", FOLDERS);
        return project.bare()
                .property("rocm.clang", compiler)
                .property("flag", 0)
                .configure("""
                <includeDirectories><dir>early</dir><dir>late</dir></includeDirectories>
                <defines><define>FLAG=${flag}</define><define>SAVED=1</define></defines>""");
    }
}
