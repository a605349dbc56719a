package dev.rocmbitcode.benchmark;

import static dev.rocmbitcode.benchmark.Workload.HEADERS;
import static dev.rocmbitcode.benchmark.Workload.SOURCES;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generates the projects to build. */
record Workloads(int smallUnits, int tinyUnits, int bulkFunctions, int openClUnits) {
    private static final List<String> ONE_TARGET = List.of("gfx90a");
    private static final List<String> TWO_TARGETS = List.of("gfx90a", "gfx1030");
    private static final List<String> ONE_VERSION = List.of("5");

    /** Sort and moments use rocPRIM and cooperative groups. Some reach the HIP runtime through a project header. */
    private static final List<String> SMALL_KINDS = List.of("scan", "activation", "sort", "norm", "random", "moments");

    static Workloads fullSize() {
        return new Workloads(24, 1000, 2800, 404);
    }

    Workload matrix() {
        return small("matrix", smallUnits, TWO_TARGETS, List.of("5", "6"));
    }

    Workload oneVariant() {
        return small("variant", smallUnits, ONE_TARGET, ONE_VERSION);
    }

    Workload oneSource() {
        return small("single", 1, ONE_TARGET, ONE_VERSION);
    }

    /** A file of the small workloads with a constant that its code uses changed, differently for each revision. */
    Map.Entry<String, String> smallEdit(int revision) {
        return smallUnit(0, 1000 + revision);
    }

    Workload large() {
        return large("large", List.of("gfx942"));
    }

    Workload largeForTwoTargets() {
        return large("large2", List.of("gfx942", "gfx90a"));
    }

    /** A small file of {@link #large()} with a little-used function changed, differently for each revision. */
    Map.Entry<String, String> largeEdit(int revision) {
        return LargeSources.lock(1000 + revision);
    }

    private static Workload large(String name, List<String> targets) {
        Recipe recipe = Recipe.optimizingOnce(LargeSources.INCLUDE_DIRECTORIES);
        return new Workload(name, LargeSources.files(), targets, ONE_VERSION, recipe);
    }

    /** Sources of a hundred small exports each, which share nothing but the math library. */
    Workload manyExports() {
        Map<String, String> files = IntStream.range(0, smallUnits / 2)
                .mapToObj(unit -> exportUnit(unit, 1))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new Workload("many", files, List.of("gfx942"), ONE_VERSION, Recipe.optimizingOnce(List.of()));
    }

    /** A file of {@link #manyExports()} with its first export changed, differently for each revision. */
    Map.Entry<String, String> exportEdit(int revision) {
        return exportUnit(0, 1000 + revision);
    }

    private static Map.Entry<String, String> exportUnit(int unit, int seed) {
        StringBuilder text = new StringBuilder("#include <hip/hip_runtime.h>\n");
        for (int number = 100 * unit; number < 100 * (unit + 1); number++) {
            text.append(Template.load("export.hip")
                    .with("N", number)
                    .with("SEED", number == 0 ? seed : number)
                    .with("STEPS", 4 + number % 13)
                    .with("FUNCTION", List.of("sinf", "expf", "logf", "tanhf").get(number % 4))
                    .text());
        }
        return Map.entry(SOURCES + "exports" + unit + ".hip", text.toString());
    }

    /** Each unit includes the HIP runtime, so an up-to-date check has hundreds of headers a unit to consider. */
    Workload thousand() {
        return tiny("thousand", tinyUnits);
    }

    /** A tenth of {@link #thousand()}. */
    Workload hundred() {
        return tiny("hundred", tinyUnits / 10);
    }

    private static Workload tiny(String name, int units) {
        Template tiny = Template.source("tiny.hip");
        Map<String, String> files = new TreeMap<>();
        for (int unit = 0; unit < units; unit++) {
            files.put(SOURCES + "tiny" + unit + ".hip", tiny.with("UNIT", unit).text());
        }
        return new Workload(name, files, ONE_TARGET, ONE_VERSION, Recipe.exporting("tiny_*"));
    }

    /** In the shape of ocml: one small function in each source, most of which call another, and a shared header without an include guard. */
    Workload openCl() {
        Map<String, String> files = new TreeMap<>(Map.of(
                "src/main/opencl/support.h", Template.source("opencl/support.h").text()));
        for (int unit = 0; unit < openClUnits; unit++) {
            files.put(
                    "src/main/opencl/series" + unit + ".cl",
                    Template.source("opencl/series.cl")
                            .with("UNIT", unit)
                            .with("FIRST", unit - unit % 4)
                            .with("TYPE", unit / 4 % 2 == 0 ? "float" : "double")
                            .text());
        }
        return new Workload("series", files, List.of("amdgcn"), List.of("none"), Recipe.deviceLibrary());
    }

    Workload bulk() {
        String functions = IntStream.range(0, bulkFunctions)
                .mapToObj(number -> "FUNCTION(" + number + ")")
                .collect(Collectors.joining("\n"));
        String source = Template.source("bulk.hip").with("FUNCTIONS", functions).text();
        return new Workload("bulk", Map.of(SOURCES + "bulk.hip", source), ONE_TARGET, ONE_VERSION, Recipe.rewriting());
    }

    private static Workload small(String name, int units, List<String> targets, List<String> versions) {
        Map<String, String> files = new TreeMap<>();
        files.put(HEADERS + "wave/lanes.h", Template.source("small/lanes.h").text());
        for (int unit = 0; unit < units; unit++) {
            Map.Entry<String, String> file = smallUnit(unit, 17 + 2 * unit);
            files.put(file.getKey(), file.getValue());
        }
        return new Workload(name, files, targets, versions, Recipe.exporting("wave_*"));
    }

    private static Map.Entry<String, String> smallUnit(int unit, int seed) {
        String kind = SMALL_KINDS.get(unit % SMALL_KINDS.size());
        Template source = Template.source("small/" + kind + ".hip");
        return Map.entry(
                SOURCES + kind + unit + ".hip",
                source.with("UNIT", unit).with("SEED", seed).text());
    }
}
