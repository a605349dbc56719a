package dev.rocmbitcode.mojo;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After any edits, the incremental result and the cached one are a clean build's, byte for byte. */
class RandomEditsTest {
    private static final List<String> FOLDERS = List.of("src/main/hip/", "src/main/include/", "early/");

    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void incrementalAndCachedBuildsEqualCleanOnes(long seed) {
        Random random = new Random(seed);
        Map<String, String> files = new TreeMap<>();
        Map<String, String> properties = new TreeMap<>();
        files.put("late/h0.h", header(0, 0));
        files.put("late/h1.h", header(1, 0));
        IntStream.range(0, 4).forEach(unit -> files.put("src/main/hip/u" + unit + ".hip", unit(unit, random)));
        Project incremental = project("incremental");
        List<String> history = new ArrayList<>();

        for (int step = 0; step < 12; step++) {
            Map<String, String> before = Map.copyOf(files);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                history.add(edit(random, files, properties));
            }
            before.keySet().stream()
                    .filter(name -> !files.containsKey(name) && Files.exists(incremental.path(name)))
                    .forEach(incremental::delete);
            Project cached = project("cached" + step);
            Project clean = new Project(temporary.resolve("clean" + step), Llvm.any());
            for (Project project : List.of(incremental, cached, configured(clean))) {
                files.forEach((name, text) -> {
                    if (!text.equals(before.get(name)) || !Files.exists(project.path(name))) {
                        project.write(name, text);
                    }
                });
                properties.forEach(project::property);
            }

            incremental.build();
            clean.build();

            assertThat(cached.build().commands()).as("%s", history).isEmpty();
            assertThat(incremental.results())
                    .as("%s", history)
                    .isEqualTo(clean.results())
                    .isEqualTo(cached.results());
        }
    }

    private static String edit(Random random, Map<String, String> files, Map<String, String> properties) {
        int unit = random.nextInt(5);
        int header = random.nextInt(2);
        String shadow = FOLDERS.get(random.nextInt(FOLDERS.size())) + "h" + header + ".h";
        String source = "src/main/hip/u" + unit + ".hip";
        int kind = random.nextInt(9);
        switch (kind) {
            case 0, 1 -> files.put(source, unit(unit, random));
            case 2 -> files.remove(unit == 0 ? shadow : source);
            case 3 -> files.put("late/h" + header + ".h", header(header, random.nextInt(3)));
            case 4 -> files.put(shadow, header(header, 3 + random.nextInt(3)));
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

    private static String header(int index, int value) {
        return "#pragma once\n" + (index == 0 ? include("h1.h") : "") + "constexpr int h" + index + " = " + value
                + ";\n";
    }

    private static String unit(int index, Random random) {
        boolean shallow = random.nextInt(5) == 0;
        return include(shallow ? "h1.h" : "h0.h")
                + "// " + random.nextInt(2)
                + "\n#if __has_include(<optional.h>)\n#define EXTRA 1000\n#else\n#define EXTRA 0\n#endif\n"
                + function(
                        "u" + index,
                        (shallow ? "" : "h0 * 10 + ") + "h1 * 100 + EXTRA + FLAG * 10000 + " + random.nextInt(2));
    }

    private Project project(String folder) {
        return configured(new Project(temporary, folder, Llvm.any()));
    }

    private static Project configured(Project project) {
        return project.bare().property("flag", 0).configure("""
                <includeDirectories><dir>early</dir><dir>late</dir></includeDirectories>
                <defines><define>FLAG=${flag}</define></defines>""");
    }
}
