package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** Gives out the numbers of a module's sites, and the windows for its accesses. */
final class Sites {
    private int site;
    private int windows;

    int next() {
        site += Contract.SITE_STEP;
        return site;
    }

    String newWindow() {
        return "cpu.window." + windows++;
    }

    String definitions() {
        return IntStream.range(0, windows)
                .mapToObj(number ->
                        "@cpu.window." + number + " = private global " + Contract.WINDOW + " zeroinitializer\n")
                .collect(joining());
    }
}
