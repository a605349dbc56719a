package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Path;

/** A copy of a workload on disk, with one side's build files. */
sealed interface Checkout permits MavenCheckout, CMakeCheckout {
    Path project();

    /** The folder that holds the finished libraries. */
    Path libraries();

    /** The file in which a build records its steps and their times. */
    Path stepLog();

    /** Runs the whole build as a user would, and returns its wall time in seconds. */
    double build() throws IOException, InterruptedException;

    /** Removes what was built and keeps the cache. */
    void clean() throws IOException;

    void emptyCache() throws IOException;

    /** Writes the workload to another folder that shares this one's cache. */
    Checkout another(Path project) throws IOException;
}
