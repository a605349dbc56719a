package dev.rocmbitcode.it;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Watching.ROUND_ENDS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchIT {
    private static final String TOP = "extern \"C\" __device__ int core();\n" + function("top", "core() + 100");

    @TempDir
    Path temporary;

    @Test
    void aReactorIsWatchedUntilCtrlC() throws Exception {
        Project root = new Project(temporary, "root", Llvm.any());
        Project core = new Project(temporary, "root/core", Llvm.any()).named("core");
        Project top = new Project(temporary, "root/top", Llvm.any()).named("top");
        writePoms(root);
        core.source("core.hip", function("core", "mistake"));
        top.source("top.hip", TOP);
        String launcher = "-Drocm.compilerLauncher="
                + root.script("launcher", "if [ -f hang ]; then sleep 600 & : >hanging; wait; fi\nexec \"$@\"");
        Maven maven = new Maven(temporary).environment("CXXFLAGS", "-nogpuinc -D__device__=__attribute__((device))");

        Process watch = maven.start(root.path(""), temporary.resolve("log"), "-T2", "rocm-bitcode:watch", launcher);
        try {
            awaitRound(1);
            assertThat(log())
                    .contains("undeclared identifier 'mistake'", "top waits for core", "Not built: core, top.");

            save(core.path("src/main/hip/core.hip"), function("core", 1));
            awaitRound(2);
            assertThat(top.ir().body("top")).contains("ret i32 101");

            save(core.path("src/main/hip/core.hip"), function("core", 2));
            awaitRound(3);
            assertThat(top.ir().body("top")).contains("ret i32 102");
            Map<String, String> watched = top.results();

            maven.run(root.path(""), "rocm-bitcode:build", "-pl", "core", "-Drocm.gpuTargets=gfx908");
            assertThat(core.results()).containsOnlyKeys("libcore_gfx908.bc", "manifest.json");
            save(root.path("pom.xml"), root.read("pom.xml") + "<!-- edited -->\n");
            await(() -> log().contains(root.path("pom.xml") + " has changed. Restart rocm-bitcode:watch"));
            assertThat(rounds()).isEqualTo(3);

            save(top.path("src/main/hip/top.hip"), TOP + function("more", "core() + 200"));
            awaitRound(4);
            assertThat(top.ir().body("more")).contains("ret i32 202");

            save(core.path("src/main/hip/core.hip"), function("core", "mistake"));
            awaitRound(5);
            assertThat(top.results()).isEmpty();
            save(core.path("src/main/hip/core.hip"), function("core", 2));
            awaitRound(6);
            assertThat(top.ir().body("more")).contains("ret i32 202");

            // With its dependency, top would make a library even of no sources.
            Files.move(root.path("top"), root.path("away"));
            awaitRound(7);
            assertThat(log()).contains(top.path("pom.xml") + " is gone", "Not built: top.");
            assertThat(root.path("top")).doesNotExist();
            Files.move(root.path("away"), root.path("top"));
            awaitRound(8);
            assertThat(log().substring(log().lastIndexOf("Changed: ")))
                    .contains("libtop_gfx90a.bc")
                    .doesNotContain("Not built");

            top.write("hang", "");
            save(top.path("src/main/hip/top.hip"), TOP + "// A comment\n");
            await(() -> Files.exists(top.path("hanging")));
            List<ProcessHandle> tools = watch.descendants().toList();
            int before = log().length();
            Programs.run(temporary, "sh", "-c", "kill -INT " + watch.pid());
            assertThat(watch.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(watch.exitValue()).isEqualTo(130);
            assertThat(log().substring(before)).doesNotContain("ERROR", "\tat ", ROUND_ENDS);
            assertThat(tools).isNotEmpty();
            // A process that has ended has no command, even before its parent has collected it.
            await(() -> tools.stream().allMatch(tool -> tool.info().command().isEmpty()));

            maven.run(root.path(""), "rocm-bitcode:build");
            assertThat(top.results()).isEqualTo(watched);
        } finally {
            watch.descendants().forEach(ProcessHandle::destroyForcibly);
            watch.destroyForcibly();
        }
    }

    /** The module core gives the plugin a dependency, and so gets the plugin's classes in a class loader of its own. */
    private static void writePoms(Project root) throws IOException {
        String parent = "<parent><groupId>it</groupId><artifactId>root</artifactId><version>1</version></parent>";
        Maven.writePom(root.path(""), "root", "pom", """
                <modules><module>top</module><module>core</module><module>empty</module><module>off</module></modules>
                """, "");
        Maven.writePom(root.path("core"), "core", "rocm-bitcode", parent, """
                <dependencies><dependency>
                  <groupId>org.opentest4j</groupId><artifactId>opentest4j</artifactId><version>1.3.0</version>
                </dependency></dependencies>
                """);
        Maven.writePom(root.path("top"), "top", "rocm-bitcode", parent + """
                <dependencies><dependency>
                  <groupId>it</groupId><artifactId>core</artifactId><version>1</version><type>rocm-bitcode</type>
                </dependency></dependencies>
                """, "");
        Maven.writePom(root.path("empty"), "empty", "jar", parent, "");
        Maven.writePom(
                root.path("off"), "off", "rocm-bitcode", parent, "<configuration><skip>true</skip></configuration>");
    }

    private static void save(Path file, String text) throws IOException {
        AtomicFiles.write(file, text.getBytes(UTF_8));
    }

    private String log() throws IOException {
        return Files.readString(temporary.resolve("log"));
    }

    private long rounds() throws IOException {
        return log().lines().filter(line -> line.contains(ROUND_ENDS)).count();
    }

    private void awaitRound(int number) throws Exception {
        await(() -> rounds() >= number);
    }

    private void await(Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!condition.call()) {
            assertThat(Instant.now()).as(log()).isBefore(deadline);
            Thread.sleep(20);
        }
    }
}
