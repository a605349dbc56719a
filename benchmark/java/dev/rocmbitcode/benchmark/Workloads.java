package dev.rocmbitcode.benchmark;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generates the projects to build. */
record Workloads(int smallUnits, int tinyUnits, int bulkFunctions) {
    private static final String SOURCES = "src/main/hip/";
    private static final String HEADERS = "src/main/include/";
    private static final List<String> ONE_TARGET = List.of("gfx90a");
    private static final List<String> TWO_TARGETS = List.of("gfx90a", "gfx1030");
    private static final List<String> ONE_VERSION = List.of("5");

    /** The first two include the HIP runtime themselves; the others reach it through a project header. */
    private static final List<String> SMALL_KINDS = List.of("scan", "activation", "norm", "random");

    private static final List<String> LARGE_UNITS =
            List.of("api", "barrier", "context", "heap", "lock", "ordering", "queue", "signal", "statistics", "team");

    static Workloads fullSize() {
        return new Workloads(24, 1000, 2800);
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

    /** A file of {@link #matrix()} with a constant that its code uses changed, differently for each revision. */
    Map.Entry<String, String> edit(int revision) {
        return smallUnit(0, 1000 + revision);
    }

    /** Shaped like rocSHMEM. Its API of about 1,600 functions takes opt as long as the ten compiles together. */
    Workload large() {
        Map<String, String> files = new TreeMap<>();
        files.put(HEADERS + "shmem/shmem.h", Template.source("large/shmem.h").text());
        for (String header : List.of("context.h", "operations.h")) {
            files.put(SOURCES + header, Template.source("large/" + header).text());
        }
        for (String unit : LARGE_UNITS) {
            files.put(
                    SOURCES + unit + ".hip",
                    Template.source("large/" + unit + ".hip").text());
        }
        return new Workload("large", files, TWO_TARGETS, ONE_VERSION, Recipe.optimizingOnce());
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
