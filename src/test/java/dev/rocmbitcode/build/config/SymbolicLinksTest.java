package dev.rocmbitcode.build.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolicLinksTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path temporary) {
        project = new Project(temporary, Llvm.any())
                .bare()
                .source("a.hip", Hip.function("a", 1))
                .write("src/main/include/a.h", "");
    }

    private Path link(String name, String target) throws IOException {
        Files.createDirectories(project.path(name).getParent());
        return Files.createSymbolicLink(project.path(name), Path.of(target));
    }

    @ParameterizedTest
    @CsvSource({
        "build, src/main/include/again, .",
        "build, src/main/include/deep/up, ../..",
        "build, src/main/include/self.h, self.h",
        "build, src/main/hip/again, .",
        "build, src/main/hip/self.hip, self.hip",
        "build, src/main/host/again, .",
        "test, src/test/hip/again, ../hip",
        "stage, src/main/doc/again, .",
        "stage, src/main/run/again, ."
    })
    void aLoopIsAnErrorThatNamesTheLink(String goal, String name, String target) throws IOException {
        Path link = link(name, target);

        assertThat(project.failure(goal)).contains("The symbolic link " + link + " makes a loop");
        assertThat(project.output("include")).doesNotExist();
    }

    @Test
    void twoFoldersThatLinkToEachOtherAreALoop() throws IOException {
        link("src/main/include/one/there", "../two");
        link("src/main/include/two/there", "../one");

        assertThat(project.failure()).containsPattern("(one|two)/there makes a loop");
    }

    @Test
    void otherLinksAreFollowed() throws IOException {
        project.write("vendor/v.h", "").write("shared/b.hip", Hip.function("b", 2));
        link("src/main/include/v1", "../../../vendor");
        link("src/main/include/v2", "v1");
        link("src/main/include/b.h", "a.h");
        link("src/main/include/dangling", "nowhere");
        link("src/main/hip/shared", "../../../shared");

        assertThat(project.build().ran("compile")).hasSize(2);
        assertThat(project.manifest().get("headers").toString()).isEqualTo("[\"a.h\",\"b.h\",\"v1/v.h\",\"v2/v.h\"]");
    }

    @Test
    void aLoopThatIsExcludedOrThatTheGlobsLeaveAgainDoesNoHarm() throws IOException {
        Path folder = link("src/main/include/wave", ".").getParent();

        assertThat(Globs.scan(folder, List.of("**"), List.of("wave/**"))).containsExactly("a.h");
        assertThat(Globs.scan(folder, List.of("wave/*.h"), List.of())).containsExactly("wave/a.h");
        assertThat(Globs.misnamed("exclude", folder, List.of("b.h")).orElseThrow())
                .contains("names b.h");
    }
}
