package dev.rocmbitcode.build;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No output is ever an input, or another module's output, by whatever path. */
class UsersFilesTest {
    private static final String HEADERS_IN_INCLUDE =
            "<publicHeaders><fileSet><directory>include</directory>%s</fileSet></publicHeaders>";

    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stagingOntoThePublicHeadersIsRefusedBeforeAnythingIsWritten(boolean throughLink) throws IOException {
        Project project = project("demo").write("include/a.h", "// a").write("include/b.h", "// b");
        Path prefix =
                throughLink ? Files.createSymbolicLink(temporary.resolve("link"), project.path("")) : project.path("");
        project.configure(HEADERS_IN_INCLUDE.formatted("")).define("rocm.prefix", prefix);

        assertThat(project.failure("stage"))
                .contains("would write " + project.path("include/a.h"), "the public headers of demo", "<prefix>");

        project.configure(HEADERS_IN_INCLUDE.formatted("<excludes><exclude>b.h</exclude></excludes>"))
                .failure("stage");
        assertThat(project.path("include/b.h")).hasContent("// b");
        assertThat(project.path("").toFile().list()).containsExactlyInAnyOrder("include", "src");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .                | <publicHeaders><fileSet><directory>include</directory></fileSet></publicHeaders> | public headers
            .                | <publicHeaders><fileSet><directory>include</directory><outputDirectory>sub</outputDirectory></fileSet></publicHeaders> | public headers
            target/out       | <publicHeaders><fileSet><directory>.</directory><includes><i>**/*.h</i></includes></fileSet></publicHeaders> | public headers
            src/main/include | | public headers
            src/main/hip/out | <includes><i>**/*.hip</i><i>**/*.h</i></includes> | sources
            """)
    void anOutputThatTheNextBuildWouldTakeForAnInputIsRefused(String output, String configuration, String what) {
        Project project = project("demo")
                .write("include/a.h", "// a")
                .write("src/main/include/b.h", "// b")
                .property("rocm.outputDirectory", output)
                .configure(configuration == null ? "" : configuration);
        String before = Programs.run(project.path(""), "find");

        assertThat(project.failure()).contains("which is among the " + what + " of demo");
        assertThat(Programs.run(project.path(""), "find")).isEqualTo(before);
    }

    @Test
    void outputsMayLieAmongInputsThatCannotSelectThem() {
        Project project =
                project("demo").write("api.h", "// api").configure("""
                        <sourceDirectory>.</sourceDirectory>
                        <publicHeaders><fileSet><directory>.</directory><includes><i>*.h</i></includes></fileSet></publicHeaders>""").property("rocm.prefix", "install");
        project.run("stage");

        project.delete("target").write("api.h", "// later").run("stage");

        assertThat(project.path("install/include/api.h")).hasContent("// later");
    }

    @Test
    void anInputThatLinksToAnOutputIsRefused() throws IOException {
        Project project = project("demo").write("install/include/a.h", "// the only copy");
        Files.createSymbolicLink(
                Files.createDirectories(project.path("src/main/include")).resolve("a.h"),
                Path.of("../../../install/include/a.h"));

        assertThat(project.property("rocm.prefix", "install").failure("stage"))
                .contains("which 'stage a.h' reads as " + project.path("src/main/include/a.h"));
    }

    @Test
    void aPrivateHeaderIsNotReplacedWhetherOrNotItIsRead() {
        Project project = project("demo")
                .write("src/main/include/api.h", "#define VALUE 1")
                .write("include/api.h", "#define VALUE 2")
                .configure("<includeDirectories><dir>include</dir></includeDirectories>")
                .property("rocm.prefix", ".");
        assertThat(project.failure("stage")).contains("include/api.h, over another file");

        project.configure("").source("a.hip", include("../../../include/api.h") + function("a", "VALUE"));
        assertThat(project.failure("stage")).contains("include/api.h, which 'compile a.hip gfx90a' reads");
        assertThat(project.path("include/api.h")).hasContent("#define VALUE 2");
        assertThat(project.path("lib")).doesNotExist();
    }

    @Test
    void aFormerOutputThatIsNowAnInputStays() {
        Project project = project("demo").property("rocm.name", "old");
        project.build();

        project.source("a.hip", function("b", 2))
                .property("rocm.name", "demo")
                .configure("<prebuilt><file>target/rocm-bitcode/lib/libold_{target}.bc</file></prebuilt>")
                .build();

        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("a", "b");
    }

    @Test
    void aCycleIsNamed() {
        Project project = project("demo")
                .configure("<prebuilt><file>target/rocm-bitcode/lib/libdemo_{target}.bc</file></prebuilt>");

        assertThat(project.failure())
                .contains("in a cycle", "'adopt libdemo_gfx90a.bc gfx90a' reads " + project.library());
    }

    @Test
    void aLibraryIsNotItsOwnBaseline() {
        Project project = project("demo");
        project.build();

        assertThat(project.property("rocm.apiBaseline", "target/rocm-bitcode").failure("test"))
                .contains("manifest.json, which is among the inputs, as the <apiBaseline>");
    }

    @Test
    void anotherModulesOutputFolderIsRefusedAndKeepsItsLibraries() throws IOException {
        Project first = project("first");
        first.build();
        Path link = Files.createSymbolicLink(temporary.resolve("link"), first.output(""));

        assertThat(project("second").property("rocm.outputDirectory", link).failure())
                .contains("test:first", "test:second", "both have the outputDirectory");
        assertThat(first.library()).exists();

        assertThat(first.named("renamed").build().failure()).isNull();
    }

    @Test
    void aStagedFileFollowsItsOriginalsMode() {
        Project project = project("demo").write("src/main/run/tool", "#!/bin/sh");
        project.run("stage");

        for (boolean executable : List.of(true, false)) {
            assertThat(project.path("src/main/run/tool").toFile().setExecutable(executable, false))
                    .isTrue();
            project.run("stage");
            assertThat(Files.isExecutable(project.path("target/stage/bin/tool")))
                    .isEqualTo(executable);
        }
    }

    private Project project(String name) {
        return new Project(temporary, name, Llvm.any()).named(name).bare().source("a.hip", function("a", 1));
    }

    @Test
    void anOutputFolderOutsideTargetKeepsTheFilesThatWereThere() {
        Project project = new Project(temporary, "own", Llvm.any())
                .bare()
                .property("rocm.outputDirectory", "dist")
                .source("a.hip", Hip.function("a", 1))
                .write("src/main/include/a.h", "// public")
                .write("dist/include/a.h", "// by hand");

        assertThat(project.failure()).contains("dist/include/a.h", "a file that no build has written there");
        assertThat(project.failure()).contains("dist/include/a.h");
        assertThat(project.read("dist/include/a.h")).isEqualTo("// by hand");

        project.delete("dist/include/a.h").build();
        project.write("dist/include/a.h", "// altered").build();
        assertThat(project.read("dist/include/a.h")).isEqualTo("// public");
    }
}
