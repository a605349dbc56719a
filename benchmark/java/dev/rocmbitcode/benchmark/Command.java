package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A process to run. One that is run to its end and fails is an {@link IOException} that holds its output. */
record Command(Path directory, Map<String, String> environment, List<String> words) {
    private static final int TIMEOUT_MINUTES = 60;

    /** Variables that only one of the sides would obey. */
    private static final Set<String> UNFAIR = Set.of("CXX", "CXXFLAGS", "CPATH", "GPU_TARGETS", "MAVEN_ARGS");

    static Command in(Path directory, String... words) {
        return new Command(directory, Map.of(), List.of(words));
    }

    Command with(Map<String, String> variables) {
        return new Command(directory, variables, words);
    }

    /** Runs the command and returns its wall time. */
    double seconds() throws IOException, InterruptedException {
        return run().seconds();
    }

    /** Runs the command and returns what it wrote to both of its streams. */
    String output() throws IOException, InterruptedException {
        return run().output();
    }

    /** Starts the command with both of its streams in one pipe. The caller has to end it. */
    Process start() throws IOException {
        return builder().start();
    }

    private ProcessBuilder builder() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(Files.createDirectories(directory).toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> UNFAIR.contains(name) || name.startsWith("CCACHE_"));
        builder.environment().putAll(environment);
        return builder;
    }

    private Finished run() throws IOException, InterruptedException {
        Path log = Files.createTempFile("rocm-bitcode-benchmark", ".log");
        try {
            ProcessBuilder builder = builder().redirectOutput(log.toFile());
            long start = System.nanoTime();
            int status = await(builder.start());
            double seconds = (System.nanoTime() - start) / 1e9;
            String output = new String(Files.readAllBytes(log), UTF_8);
            if (status != 0) {
                throw new IOException(describe() + " exited with " + status + ":\n" + output);
            }
            return new Finished(seconds, output);
        } finally {
            Files.delete(log);
        }
    }

    private int await(Process process) throws IOException, InterruptedException {
        if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new IOException(describe() + " did not end in " + TIMEOUT_MINUTES + " minutes.");
        }
        return process.exitValue();
    }

    String describe() {
        return "'" + String.join(" ", words) + "' in " + directory;
    }

    private record Finished(double seconds, String output) {}
}
