package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** One cache folder of ccache, set up to be as fast and to hit as often as it can. */
record Ccache(Path directory) {
    static final String HITS = "direct_cache_hit";
    static final String MISSES = "cache_miss";

    Map<String, String> environment(Path project) {
        return Map.of(
                "CCACHE_DIR",
                directory.toString(),
                // Makes paths relative, so that another checkout hits.
                "CCACHE_BASEDIR",
                project.toString(),
                // Takes the headers from the depfile, so that a miss does not run the preprocessor first.
                "CCACHE_DEPEND",
                "1",
                // ccache distrusts files written in the last moments, as generated ones are.
                "CCACHE_SLOPPINESS",
                "include_file_mtime,include_file_ctime");
    }

    boolean exists() {
        return Files.exists(directory);
    }

    void resetCounters() throws IOException, InterruptedException {
        ccache("--zero-stats");
    }

    void require(String counter, long expected) throws IOException, InterruptedException {
        String counters = ccache("--print-stats");
        if (counters.lines().noneMatch((counter + "\t" + expected)::equals)) {
            throw new IOException("ccache should count " + expected + " for " + counter + ", but has:\n" + counters);
        }
    }

    private String ccache(String option) throws IOException, InterruptedException {
        return Command.in(directory, "ccache", option)
                .with(Map.of("CCACHE_DIR", directory.toString()))
                .output();
    }
}
