package dev.rocmbitcode.benchmark;

import static dev.rocmbitcode.benchmark.Workload.HEADERS;
import static dev.rocmbitcode.benchmark.Workload.SOURCES;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The files of a library with rocSHMEM's proportions. Its sources open with different includes, so they share little
 * that can be precompiled. Its named functions call explicit template instantiations, which call down into other units,
 * and opt takes longer to inline all that than two cores take to compile it.
 */
final class LargeSources {
    private static final String GENERATED = "generated";
    private static final String EXTERNAL = "external";

    /** Searched with -I, so their headers are not system headers. */
    static final List<String> INCLUDE_DIRECTORIES = List.of(GENERATED, EXTERNAL);

    private static final List<String> UNITS =
            List.of("api", "barrier", "batch", "context", "direct", "peers", "runtime", "startup", "support", "team");
    private static final List<String> PRIVATE_HEADERS = List.of(
            "batch",
            "context",
            "direct",
            "direct_templates",
            "dispatch",
            "lock",
            "peers",
            "runtime",
            "startup",
            "support",
            "team",
            "waits");
    private static final List<String> PUBLIC_HEADERS = List.of("operations", "shmem", "types");

    /** Gives fabric.h about as many declarations, macros and conditionals as mpi.h has. */
    private static final int SERVICES = 60;

    /** Headers with host code, which set how long most units take to parse. */
    private static final int POOLS = 8;

    private LargeSources() {}

    static Map<String, String> files() {
        Map<String, Template> files = new TreeMap<>();
        UNITS.forEach(name -> files.put(SOURCES + name + ".hip", source("sources/" + name + ".hip")));
        PRIVATE_HEADERS.forEach(name -> files.put(SOURCES + name + ".h", source("sources/" + name + ".h")));
        PUBLIC_HEADERS.forEach(name -> files.put(HEADERS + "shmem/" + name + ".h", source("public/" + name + ".h")));
        files.put(GENERATED + "/config.h", source("generated/config.h"));
        files.put(EXTERNAL + "/fabric.h", withServices("fabric"));
        files.put(EXTERNAL + "/fabric/classes.h", withServices("classes"));
        for (int pool = 0; pool < POOLS; pool++) {
            files.put(
                    SOURCES + "pools/pool" + pool + ".h",
                    source("generated/pool.h").with("N", pool));
        }
        String includes = repeated(new Template("#include \"pools/pool@N@.h\"\n"), POOLS);
        files.put(SOURCES + "pools.h", source("generated/pools.h").with("SECTIONS", includes));

        Map<String, String> texts = new TreeMap<>(Map.ofEntries(lock(64)));
        files.forEach((path, file) -> texts.put(path, file.text()));
        return texts;
    }

    /** A small source. The seed is in a function that only the creation and destruction of a context use. */
    static Map.Entry<String, String> lock(int seed) {
        return Map.entry(
                SOURCES + "lock.hip",
                source("sources/lock.hip").with("SEED", seed).text());
    }

    private static Template withServices(String name) {
        Template section = Template.load("large/generated/" + name + "-section.h");
        return source("generated/" + name + ".h").with("SECTIONS", repeated(section, SERVICES));
    }

    private static String repeated(Template section, int times) {
        return IntStream.range(0, times)
                .mapToObj(number -> section.with("N", number).text())
                .collect(Collectors.joining());
    }

    private static Template source(String name) {
        return Template.source("large/" + name);
    }
}
