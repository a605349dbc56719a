package dev.rocmbitcode.benchmark;

import java.util.Locale;

/** What can be named on the command line, in the order in which it runs. */
enum Case {
    COLD_MATRIX("cold, 24 sources x 2 targets x 2 versions"),
    COLD_VARIANT("cold, 24 sources, one variant"),
    COLD_SINGLE("cold, one source, one variant"),
    COLD_LARGE("large library, cold, one target"),
    COLD_LARGE_TWO("large library, cold, 2 targets"),
    COLD_EXPORTS("cold, 1,200 small exports"),
    COLD_OPENCL("cold, 404 OpenCL sources, one file for all GPUs"),
    LONGEST_PATH("large library, cold, one target: longest path of steps"),
    /** Needs the large library as it was built cold, so it comes before the cases that edit it. */
    SPLIT("large library, split against unsplit optimization"),
    EDIT_LARGE("large library, one function edited, one target"),
    WATCH_LARGE("large library, one function edited, one target, under watch"),
    EDIT_EXPORTS("1,200 small exports, one edited"),
    EDIT("one source edited, 2 x 2 matrix"),
    WATCH_MATRIX("one small source edited, under watch, 2 x 2 matrix"),
    WATCH("one small source edited, under watch, one variant"),
    CLEAN("after clean with a warm cache, 2 x 2 matrix"),
    CHECKOUT("second checkout, 2 x 2 matrix"),
    UNCHANGED("nothing changed, 2 x 2 matrix"),
    PROGRAMS("mvn test of examples/wave: time that its programs add"),
    WATCH_TESTS("examples/wave, one target: from a save to the tests' verdict under watch"),
    THREADS("a million threads of a plain kernel, on the CPU"),
    PRODUCT("a tiled 320 x 320 matrix product on the CPU, against plain loops"),
    CODE("exports and IR instructions"),
    REWRITE("rewriting 200 MB of IR in a 256 MB heap"),
    THOUSAND("nothing changed, 1,000 sources");

    private final String title;

    Case(String title) {
        this.title = title;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String title() {
        return title;
    }

    boolean runsByDefault() {
        return this != THOUSAND;
    }
}
