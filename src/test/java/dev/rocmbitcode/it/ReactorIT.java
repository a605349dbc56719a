package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rocmbitcode.model.bundle.Bundle;
import dev.rocmbitcode.testing.Built;
import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReactorIT {
    private static final String ONE_TARGET = "-Drocm.gpuTargets=gfx90a";

    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(strings = {"current", "3", "4"})
    void theExampleBuildsInParallelWithNoInstallAndAChangeReachesTheTop(String version) throws IOException {
        Maven maven = new Maven(temporary).version(version).sharingCache();
        Path root = maven.copyOf("examples/comm-libs");
        Built top = new Built(root.resolve("tests"), Llvm.any());

        // One Maven runs the example's program. The others leave it out, by a filter that only the last module has a
        // match for.
        boolean filtered = !version.equals("current");
        String log = maven.run(root, "-T2", "verify", ONE_TARGET, "-Drocm.testFilter=" + (filtered ? "exchange" : ""));
        assertThat(log.contains("'exchange' in <testFilter> matches no")).isEqualTo(filtered);
        assertThat(log.contains("run values.hip")).isEqualTo(!filtered);
        assertThat(top.symbols("libtests_gfx90a.bc")).contains("comm_attach", "comm_all_sum", "shmem_mean");
        assertThat(top.ir("libtests_gfx90a.bc").text().lines().filter(line -> line.matches("@_ZL8attached(\\.1)? .*")))
                .hasSizeLessThanOrEqualTo(1);
        assertThat(top.output("test")).isDirectoryRecursivelyContaining("glob:**.hsaco");

        setPeerCount(root, 41);
        maven.run(root, "compile", ONE_TARGET);
        assertThat(top.ir("libtests_gfx90a.bc").body("comm_peer_count")).contains("ret i32 41");

        setPeerCount(root, 42);
        maven.run(root, "rocm-bitcode:build", "-pl", "tests", "-am", ONE_TARGET);
        assertThat(top.ir("libtests_gfx90a.bc").body("comm_peer_count")).contains("ret i32 42");

        setPeerCount(root, 43);
        maven.run(root, "compile", "-pl", "core", ONE_TARGET);
        maven.run(root, "compile", "-rf", ":tests", ONE_TARGET);
        assertThat(top.ir("libtests_gfx90a.bc").body("comm_peer_count")).contains("ret i32 43");
    }

    @Test
    void anInstalledCopyIsNeverTakenOverAModuleAndDeployedOnesServeAnotherProject() throws IOException {
        Maven maven = new Maven(temporary).withEmptyRepository().sharingCache();
        installThePluginFromItsJar(maven);
        Path root = maven.copyOf("examples/comm-libs");
        String deployed = temporary.resolve("deployed").toUri().toString();
        setPeerCount(root, 7);
        maven.run(
                root,
                "deploy",
                ONE_TARGET,
                "-DskipTests",
                "-DaltDeploymentRepository=folder::default::" + deployed,
                "-Drocm.components=lib,dev",
                "-Drocm.attachVariants");
        assertThat(temporary.resolve("deployed/dev/rocmbitcode/examples/core/1.0.0-SNAPSHOT"))
                .isDirectoryContaining("glob:**-dev.jar")
                .isDirectoryContaining("glob:**-gfx90a.bc");

        setPeerCount(root, 8);
        maven.run(root, "clean", "compile", ONE_TARGET, "-DENABLE_COLLECTIVES=OFF");
        Built top = new Built(root.resolve("tests"), Llvm.any());
        assertThat(top.ir("libtests_gfx90a.bc").body("comm_peer_count")).contains("ret i32 8");
        assertThat(top.symbols("libtests_gfx90a.bc"))
                .contains("shmem_put")
                .doesNotContain("shmem_mean", "comm_all_sum");

        FileUtils.deleteDirectory(
                temporary.resolve("repository/dev/rocmbitcode/examples").toFile());
        Built user = new Built(temporary.resolve("user"), Llvm.any());
        Maven.writePom(user.directory(), "user", "rocm-bitcode", """
                <repositories><repository><id>folder</id><url>%s</url></repository></repositories>
                <dependencies><dependency>
                  <groupId>dev.rocmbitcode.examples</groupId><artifactId>shmem</artifactId>
                  <version>1.0.0-SNAPSHOT</version><type>rocm-bitcode</type>
                </dependency></dependencies>""".formatted(deployed), "");
        Path source = Files.createDirectories(user.directory().resolve("src/main/hip"))
                .resolve("user.hip");
        Files.writeString(
                source, "#include <comm/shmem.h>\n" + Hip.function("user", "comm_peer_count() * COMM_MAX_PEERS"));
        maven.run(user.directory(), "package");
        assertThat(user.ir("libuser_gfx90a.bc").body("user")).contains("ret i32 56");
        assertThat(user.symbols("libuser_gfx90a.bc")).containsExactly("user");

        Files.writeString(source, "#include <comm/shmem.h>\n" + Hip.function("user", "shmem_mean(0)"));
        assertThat(maven.failure(user.directory(), "-o", "compile"))
                .contains("comm_all_sum", "was built with dev.rocmbitcode.examples:collectives");
    }

    @Test
    void anEarlyGoalWorksAcrossModulesAndAForgottenTypeIsNamed() throws IOException {
        Maven maven = new Maven(temporary).sharingCache();
        Path root = maven.copyOf("examples/comm-libs");

        maven.run(root, "rocm-bitcode:compile", "-pl", "collectives", "-am", ONE_TARGET);
        assertThat(root.resolve("collectives/target")).isDirectoryRecursivelyContaining("glob:**sum.hip.bc");

        Path pom = root.resolve("collectives/pom.xml");
        Files.writeString(pom, Files.readString(pom).replace("<type>rocm-bitcode</type>", ""));
        assertThat(maven.failure(root, "compile", ONE_TARGET))
                .contains("Add <type>rocm-bitcode</type> to the dependency");
    }

    @Test
    void aCloneInstallsAPluginThatBuildsAUsersProject() {
        assumeTrue(Files.exists(Path.of(".git")), "This is no git checkout");
        Maven maven = new Maven(temporary).withEmptyRepository();
        Programs.run(
                temporary, "git", "clone", "-q", Path.of("").toAbsolutePath().toUri(), "clone");
        maven.run(temporary.resolve("clone"), "install", "-Dquick");
        Built wave = new Built(maven.copyOf("examples/wave"), Llvm.any());

        maven.run(wave.directory(), "compile", ONE_TARGET);

        assertThat(wave.symbols("libwave_gfx90a.bc")).contains("wave_gelu");
    }

    @Test
    void aPomProjectPublishesABundleOnlyIfItBindsPackage() throws IOException {
        Maven maven = new Maven(temporary);
        Path project = temporary.resolve("plain");
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/hip")).resolve("a.hip"), Hip.function("a", 1));
        String goals = "<executions><execution><goals><goal>rewrite</goal>%s</goals></execution></executions>";
        String[] deploy = {
            "deploy",
            "-Dmaven.install.skip",
            "-DaltDeploymentRepository=folder::default::"
                    + temporary.resolve("deployed").toUri()
        };
        Path published = temporary.resolve("deployed/it/plain/1/plain-1.jar");

        Maven.writePom(project, "plain", "pom", "", goals.replace("%s", ""));
        maven.run(project, deploy);
        assertThat(published).doesNotExist();

        Maven.writePom(project, "plain", "pom", "", goals.replace("%s", "<goal>package</goal>"));
        maven.run(project, deploy);
        assertThat(new Bundle("it:plain:1", published)
                        .manifest()
                        .libraries()
                        .get(0)
                        .files()
                        .get(0)
                        .exports())
                .containsExactly("a");
    }

    /** The reactor's own module has the release's version too, and must not stand in for it. */
    @Test
    void aDeployedReleaseHasAWheelAndIsTheBaselineOfTheNextChange() throws IOException {
        Maven maven = new Maven(temporary).withEmptyRepository();
        installThePluginFromItsJar(maven);
        Path project = temporary.resolve("released");
        Path deployed = temporary.resolve("deployed");
        Maven.writePom(
                project,
                "released",
                "rocm-bitcode",
                "<repositories><repository><id>folder</id><url>" + deployed.toUri()
                        + "</url></repository></repositories>",
                "<configuration><language>c</language></configuration>");
        Path source = Files.createDirectories(project.resolve("src/main/c")).resolve("a.c");
        Files.writeString(source, "struct s { int a, b; };\nint f(struct s* p) { return p->a; }");
        maven.run(
                project,
                "rocm-bitcode:bindings",
                "deploy",
                "-DskipTests",
                "-Dmaven.install.skip",
                "-DaltDeploymentRepository=folder::default::" + deployed.toUri());

        Path wheel = project.resolve("target/rocm-bitcode/dist/released_triton-1-py3-none-any.whl");
        assertThat(deployed.resolve("it/released/1/released-1-triton.whl")).hasSameBinaryContentAs(wheel);
        // Unlike pip, the wheel library that comes with setuptools checks each file against the wheel's record.
        Programs.run(
                project,
                Consumers.python("python"),
                "-c",
                "import setuptools, sys, wheel.wheelfile as w; w.WheelFile(sys.argv[1]).extractall('unpacked')",
                wheel);
        Consumers.pipInstall(project, wheel, project.resolve("site"));
        assertThat(project.resolve("site/released_triton/__init__.py"))
                .content()
                .contains("def f(");

        Files.writeString(source, Files.readString(source).replace("a, b", "b, a"));
        String log = maven.run(
                project,
                "package",
                "rocm-bitcode:compare",
                "-Drocm.baseline=RELEASE",
                "-Drocm.apiBaseline=it:released:1",
                "-Drocm.testFailureIgnore",
                "-U");
        assertThat(log).contains("The layout of 's' changed", "Wrote ").doesNotContain("changed during");
        assertThat(project.resolve("target/rocm-bitcode/compare.md"))
                .content()
                .contains("Compared with `released-1.jar`", "| `a` | `int at offset 0` | `int at offset 4` |");
    }

    private static void installThePluginFromItsJar(Maven maven) {
        Path jar = Path.of("target/rocm-bitcode-maven-plugin-" + System.getProperty("plugin.version") + ".jar")
                .toAbsolutePath();
        maven.run(
                Path.of(System.getProperty("java.io.tmpdir")),
                "org.apache.maven.plugins:maven-install-plugin:3.2.0:install-file",
                "-Dfile=" + jar,
                "-DpomFile=" + Path.of("dependency-reduced-pom.xml").toAbsolutePath());
    }

    private static void setPeerCount(Path root, int count) throws IOException {
        Path source = root.resolve("core/src/main/hip/peers.hip");
        Files.writeString(
                source,
                Files.readString(source)
                        .replaceFirst("comm_peer_count\\(\\) \\{.*", "comm_peer_count() { return " + count + "; }"));
    }
}
