package dev.rocmbitcode.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.cache.LocalStore;
import dev.rocmbitcode.testing.RecordingListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine with a real disk and cache, and a shell script for a tool. */
class EngineTest {
    @TempDir
    Path project;

    private Path tool;

    /** Nothing declares the tool's content, or the file that the task gives it. */
    private record RunTool(
            Command command, String fileName, @Output Path output) implements Task {
        @Override
        public void run(Job job) throws IOException {
            job.run(command.input(job.roots().project().resolve(fileName)).output(output));
        }
    }

    @BeforeEach
    void writeTheFiles() throws IOException {
        tool = Files.writeString(project.resolve("tool"), "#!/bin/sh\ncat \"$1\" >\"$2\"\n");
        assertThat(tool.toFile().setExecutable(true)).isTrue();
        Files.writeString(project.resolve("data"), "abc");
    }

    @Test
    void aToolAndItsInputEnterTheKeyByBeingUsed() throws IOException {
        assertThat(build()).isEqualTo("RAN abc");
        assertThat(build()).isEqualTo("CURRENT abc");

        Files.writeString(project.resolve("data"), "def");
        assertThat(build()).isEqualTo("RAN def");

        String first = Files.readString(tool);
        Files.writeString(tool, "#!/bin/sh\ntr a-z A-Z <\"$1\" >\"$2\"\n");
        assertThat(build()).isEqualTo("RAN DEF");

        Files.writeString(tool, first);
        assertThat(build()).isEqualTo("CACHED def");
    }

    private String build() throws IOException {
        Path output = project.resolve("out/result");
        Graph graph = new Graph(List.of(new Scope(
                "test", List.of(Action.of("run", new RunTool(Command.of(tool), "data", output))))));
        Engine.Settings settings = new Engine.Settings(
                new Roots(project, project.resolve("out"), Path.of("/none")),
                Map.of(),
                Set.of(),
                "",
                new Processes(Map.of("PATH", "/usr/bin:/bin"), Duration.ofMinutes(1), new Semaphore(1)),
                1,
                List.of(new LocalStore(project.resolve("cache"), 1 << 20, warning -> {})),
                Instant.now(),
                UserFiles.NONE);
        List<Event> events = new Engine(settings, new RecordingListener()).build(graph, List.of(output));
        return events.get(0).outcome() + " " + Files.readString(output);
    }
}
