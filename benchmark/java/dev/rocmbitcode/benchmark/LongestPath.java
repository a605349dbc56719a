package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Path;

/**
 * What the steps of a cold build would take with a core for each. It leaves out what comes before the first step:
 * Maven's start and the toolchain's discovery on our side, and CMake's run on the other.
 */
record LongestPath(Contest contest) {
    Timings timings() throws IOException {
        Timings timings = new Timings(contest.workload().name() + ", longest path");
        for (Path log : contest.coldLogs(Side.OURS)) {
            timings.add(Side.OURS, Trace.read(log).longestPath());
        }
        for (Path log : contest.coldLogs(Side.NINJA)) {
            timings.add(Side.NINJA, NinjaLog.read(log).longestPath());
        }
        return timings;
    }
}
