package dev.rocmbitcode.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A real Maven that is staging a checkout. Closing it ends it. */
final class MavenBuild implements AutoCloseable {
    static final String PLUGIN_STARTS = ":stage (default-cli)";
    static final String PLAN_IS_MADE = "(from ";
    static final String PLUGIN_ENDS = " files in ";

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Path log;
    private final Process process;

    MavenBuild(Checkout checkout, String... arguments) throws IOException {
        Path directory = checkout.project().path("");
        Path temporary = directory.getParent();
        if (!Files.exists(directory.resolve("pom.xml"))) {
            writePom(checkout.project());
        }
        log = Files.createTempFile(temporary, "maven", ".log");
        List<String> words = new ArrayList<>(List.of(arguments));
        words.addAll(List.of(
                "-Drocm.jobs=2", "-Drocm.gpuTargets=" + checkout.revision().targets(), "rocm-bitcode:stage"));
        process = new Maven(temporary)
                .environment("CXXFLAGS", "-nogpuinc -D__device__=__attribute__((device))")
                // A killed JVM would leave its own files in the system's temporary folder.
                .jvm("-XX:-UsePerfData -Djava.io.tmpdir=" + temporary)
                .start(directory, log, words.toArray(String[]::new));
    }

    /** With the coordinates that in-process builds have, because the manifest holds them. */
    private static void writePom(Project project) throws IOException {
        Maven.writePom(project.path(""), "demo", "pom", "", "");
        project.write("pom.xml", project.read("pom.xml").replace("<groupId>it<", "<groupId>test<"));
    }

    /** Runs a build that must succeed, and gives its log. */
    static String run(Checkout checkout, String... arguments) throws IOException, InterruptedException {
        try (MavenBuild build = new MavenBuild(checkout, arguments)) {
            return build.succeed();
        }
    }

    void awaitLine(String text) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (process.isAlive() && !log().contains(text) && Instant.now().isBefore(deadline)) {
            Thread.sleep(5);
        }
        assertThat(log()).contains(text);
    }

    /** Signals the JVM alone. A terminal would signal its tools too, which makes the plugin's part easier. */
    void signal(String name) {
        if (name.equals("KILL")) {
            process.destroyForcibly();
        } else {
            Programs.run(log.getParent(), "sh", "-c", "kill -" + name + " " + process.pid());
        }
    }

    int status() throws IOException, InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as(log())
                .isTrue();
        return process.exitValue();
    }

    String succeed() throws IOException, InterruptedException {
        int status = status();
        assertThat(status).as(log()).isZero();
        assertThat(log()).doesNotContain("[WARNING]", "[ERROR]");
        return log();
    }

    String log() throws IOException {
        return Files.readString(log, ISO_8859_1);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
