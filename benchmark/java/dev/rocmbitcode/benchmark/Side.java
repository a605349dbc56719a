package dev.rocmbitcode.benchmark;

/** A way to build a workload: one column of the table. */
enum Side {
    OURS("ours"),
    NINJA("CMake + Ninja"),
    CCACHE("CMake + Ninja + ccache");

    private final String title;

    Side(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
