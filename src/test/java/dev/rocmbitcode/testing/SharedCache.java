package dev.rocmbitcode.testing;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What the tests of one run build only once. */
final class SharedCache {
    /** It is emptied for each run, so that no run leans on an earlier one. */
    static final Path FOLDER = emptied(Path.of("target/test-cache").toAbsolutePath());

    private static final Map<Llvm, Path> RUNTIMES = new ConcurrentHashMap<>();

    private SharedCache() {}

    private static Path emptied(Path folder) {
        Programs.run(Path.of("."), "rm", "-rf", folder);
        return folder;
    }

    /** Adds the compiled CPU runtime to a test's own cache. What else comes with it is of a source that no test has. */
    static void lendRuntime(Llvm llvm, Path cache) {
        Path compiled = RUNTIMES.computeIfAbsent(llvm, first -> {
            Project project = new Project(FOLDER.resolve(llvm.name()), llvm)
                    .bare()
                    .source("seed.hip", Hip.function("seed", 0))
                    .write("src/test/programs/seed.hip", "#error only the runtime is wanted");
            project.execute("test");
            return project.path("../cache");
        });
        Programs.run(
                compiled,
                "cp",
                "-rn",
                Stream.of(compiled.toFile().list())
                        .filter(name -> !name.equals("discovery"))
                        .toList(),
                cache);
    }
}
