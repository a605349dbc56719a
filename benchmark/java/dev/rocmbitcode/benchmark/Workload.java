package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A generated project: its files by relative path, and the variants to build of them. */
record Workload(String name, Map<String, String> files, List<String> targets, List<String> versions, Recipe recipe) {
    static final String SOURCES = "src/main/hip/";
    static final String HEADERS = "src/main/include/";

    void writeTo(Path project) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = project.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue(), UTF_8);
        }
    }

    /** The file names of the libraries, which are the same on every side. */
    List<String> libraries() {
        return targets.stream()
                .flatMap(target -> versions.stream()
                        .map(version ->
                                "lib" + name + "_" + target + (version.equals("none") ? "" : "_co" + version) + ".bc"))
                .toList();
    }

    /** How often a build that shares no work runs the compiler. */
    long compiles() {
        return files.keySet().stream().filter(path -> path.endsWith(".hip")).count()
                * libraries().size();
    }
}
