package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineIT {
    private static final String PLUGIN =
            "dev.rocmbitcode:rocm-bitcode-maven-plugin:" + System.getProperty("plugin.version");

    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(strings = {"current", "4"})
    void toolchainInspectAndHelpRunWithNoPom(String version) throws IOException {
        Path empty = Files.createDirectories(temporary.resolve("empty"));
        Path toolchains = Files.writeString(temporary.resolve("toolchains.xml"), """
                <toolchains><toolchain>
                  <type>rocm</type><provides><version>7.0</version></provides>
                  <configuration><rocmPath>%s</rocmPath></configuration>
                </toolchain></toolchains>""".formatted(Llvm.V22.root()));

        String log = new Maven(temporary)
                .version(version)
                .run(
                        empty,
                        "-t",
                        toolchains.toString(),
                        "-Drocm.path=",
                        PLUGIN + ":toolchain",
                        PLUGIN + ":inspect",
                        "-Drocm.file=" + Llvm.V15.deviceLibraries().resolve("ocml.bc"),
                        "-Drocm.filter=*_sin_*",
                        PLUGIN + ":help");

        assertThat(log)
                .contains("at " + Llvm.V22.root() + " (from toolchains.xml)", "__ocml_sin_f32", "rocm-bitcode:build");
        assertThat(empty).isEmptyDirectory();
    }

    @Test
    void executionsThatWouldUndoEachOtherAreRefused() throws IOException {
        Path project = project("""
                <executions>
                  <execution><id>one</id><goals><goal>compile</goal></goals><configuration><optimization>1</optimization></configuration></execution>
                  <execution><id>two</id><goals><goal>rewrite</goal></goals></execution>
                </executions>""");

        assertThat(new Maven(temporary).failure(project, "compile"))
                .contains("The executions compile (one) and rewrite (two) configure");
    }

    @Test
    void theCAndTurkishLocalesGiveTheSameBytes() throws IOException {
        Path project = project(
                "<configuration><ifNoGpuTargets>FAIL</ifNoGpuTargets><deviceLibraries>LINK</deviceLibraries>"
                        + "<gpuTargets>GFX11-GENERIC</gpuTargets><buildType>RELWITHDEBINFO</buildType></configuration>");
        Set<String> manifests = new HashSet<>();
        for (Maven maven : List.of(
                new Maven(temporary).environment("LC_ALL", "C"),
                new Maven(temporary).jvm("-Duser.language=tr -Duser.country=TR"))) {
            FileUtils.deleteDirectory(project.resolve("target").toFile());
            FileUtils.deleteDirectory(temporary.resolve("cache/v1").toFile());
            maven.run(project, "rocm-bitcode:build");
            manifests.add(Files.readString(project.resolve("target/rocm-bitcode/manifest.json")));
        }

        assertThat(manifests).singleElement().asString().contains("libdemo_gfx11-generic.bc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"current", "4"})
    void mavenSourcePluginPacksTheSourcesAndHeaders(String version) throws IOException {
        Project project = new Project(temporary, Llvm.any());
        Maven.writePom(project.path(""), "demo", "rocm-bitcode", "", """
                <configuration>
                  <sourceSets><sourceSet><directory>../common</directory></sourceSet></sourceSets>
                  <includeDirectories><i>private</i><i>/usr/include</i></includeDirectories>
                </configuration>""");
        List<String> files = List.of(
                "src/main/hip/a.hip", "src/main/hip/a.h", "src/main/include/a.h", "src/main/host/a.cpp", "private/b.h");
        files.forEach(name -> project.write(name, ""));
        project.write("../common/c.hip", "").write("src/test/hip/test.hip", "");

        new Maven(temporary)
                .version(version)
                .run(project.path(""), "org.apache.maven.plugins:maven-source-plugin:3.4.0:jar");

        try (ZipFile jar = new ZipFile(project.path("target/demo-1-sources.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> !name.matches("META-INF/.*|.*/")))
                    .containsAll(files)
                    .contains("common/c.hip")
                    .hasSize(files.size() + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"current", "4"})
    void aReplacementKeepsItsOuterSpacesIfItsElementAsksForThat(String version) throws IOException {
        Path project = project("""
                <configuration>
                  <replacements>
                    <replacement><pattern>(?&lt;=^source_filename = ").*(?=")</pattern><with xml:space="preserve"> a </with></replacement>
                    <replacement><pattern>(?&lt;= a )"</pattern><with> b" </with></replacement>
                  </replacements>
                </configuration>""");

        new Maven(temporary).version(version).run(project, "rocm-bitcode:build");

        assertThat(Llvm.any()
                        .ir(project.resolve("target/rocm-bitcode/lib/libdemo_gfx90a.bc"))
                        .text())
                .contains("source_filename = \" a b\"");
    }

    private Path project(String inPlugin) throws IOException {
        Path project = temporary.resolve("demo");
        Maven.writePom(project, "demo", "pom", "", inPlugin);
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/hip")).resolve("INDEX.HIP"), Hip.function("a", 1));
        return project;
    }
}
