package dev.rocmbitcode.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.build.config.InputFolders;
import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.ProjectPaths;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.feature.ship.Destinations;
import dev.rocmbitcode.feature.ship.InstallTree;
import dev.rocmbitcode.feature.ship.Packaging;
import dev.rocmbitcode.llvm.toolchain.Requirement;
import dev.rocmbitcode.llvm.toolchain.ToolchainRequest;
import dev.rocmbitcode.llvm.toolchain.packed.ToolchainStore;
import dev.rocmbitcode.model.bundle.Bundle;
import dev.rocmbitcode.pipeline.plan.Milestone;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.RecordingListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole build, from parameters as text to a bundle, through {@code config} and {@code build} alone. */
@Tag("quick")
class BuildWithoutMavenTest {
    private final RecordingListener log = new RecordingListener();

    @TempDir
    Path folder;

    @Test
    void aLibraryIsBuiltRebuiltAndPackaged() throws IOException {
        Path source = Files.createDirectories(folder.resolve("src/main/hip")).resolve("answer.hip");
        Files.writeString(source, "extern \"C\" __device__ int answer() { return ANSWER; }\n");
        Path library = folder.resolve("target/out/lib/libdemo_gfx90a.bc");

        plan("ANSWER=41").reach(Milestone.FINISHED);
        assertThat(Llvm.any().ir(library).body("answer")).contains("ret i32 41");

        Build build = plan("ANSWER=42");
        InstallTree tree = new InstallTree(
                build.pipeline(), "demo", "1", new Destinations("lib", "include", "lib", "cmake"), Map.of());
        Packaging packaging = new Packaging(build.pipeline(), tree);
        packaging.bundle(folder.resolve("target/demo.jar"), Optional.empty());
        build.finish(packaging);

        assertThat(log.lines()).contains("compile answer.hip gfx90a (the configuration changed)");
        assertThat(Llvm.any().ir(library).body("answer")).contains("ret i32 42");
        assertThat(new Bundle("test:demo:1", folder.resolve("target/demo.jar")).read("lib/libdemo_gfx90a.bc"))
                .isEqualTo(Files.readAllBytes(library));
        assertThat(plan("ANSWER=42").reach(Milestone.FINISHED))
                .isNotEmpty()
                .allMatch(event -> event.outcome() == Event.Outcome.CURRENT);
    }

    private Build plan(String define) throws IOException {
        Map<String, String> variables = Map.of("PATH", "/usr/bin:/bin");
        ModuleInfo module = new ModuleInfo(
                "demo",
                ProjectPaths.of(folder, folder),
                folder.resolve("target"),
                variables,
                name -> Optional.empty(),
                log,
                new InputFolders());
        LibraryConfig library = LibraryConfig.of(Map.of("gpuTargets", List.of("gfx90a"), "defines", List.of(define)));
        BuildRequest request = new BuildRequest(
                module,
                folder.resolve("target/out"),
                List.of(library),
                false,
                false,
                List.of(),
                Optional.empty(),
                new Caches(1 << 30, Optional.empty()),
                Instant.now());
        ToolchainRequest toolchain = new ToolchainRequest(
                Llvm.any().root(),
                null,
                null,
                null,
                Map.of(),
                null,
                Requirement.ANY,
                Requirement.ANY,
                /* needsHip= */ true,
                /* embedded= */ false,
                variables,
                Path.of("/"),
                "test");
        BuildEnvironment environment = new BuildEnvironment(
                log,
                toolchain,
                new ToolchainSupply(
                        Optional.empty(),
                        false,
                        (coordinates, classifier) -> {
                            throw new IOException("There is no repository");
                        },
                        new ToolchainStore(folder.resolve("toolchains"), Duration.ZERO, line -> {})),
                new Processes(variables, Duration.ofMinutes(5), new Semaphore(2)),
                2,
                Optional.of(folder.resolve("cache")),
                List.of(folder.resolve("discovery")),
                new Object());
        return new Planner(request, environment, () -> log).plan().orElseThrow();
    }
}
