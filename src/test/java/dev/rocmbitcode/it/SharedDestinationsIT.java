package dev.rocmbitcode.it;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Maven;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Modules of one reactor that are sent to the same place. */
class SharedDestinationsIT {
    @TempDir
    Path temporary;

    private Path root;
    private Maven maven;

    @BeforeEach
    void twoModules() throws IOException {
        root = temporary.resolve("reactor");
        maven = new Maven(temporary).environment("CXXFLAGS", "-nogpuinc -D__device__=__attribute__((device))");
        Maven.writePom(root, "top", "pom", "<modules><module>one</module><module>two</module></modules>", "");
        for (String module : List.of("one", "two")) {
            Maven.writePom(root.resolve(module), module, "rocm-bitcode", "", "");
            write(module + "/src/main/hip/a.hip", function(module, 1));
            write(module + "/src/main/include/common.h", "// common");
        }
    }

    @Test
    void oneOutputDirectoryForAllIsRefusedAndTheFirstKeepsItsLibrary() {
        Path output = temporary.resolve("out");

        assertThat(maven.failure(root, "rocm-bitcode:build", "-Drocm.outputDirectory=" + output))
                .contains("The modules it:one:rocm-bitcode:1 and it:two:rocm-bitcode:1 both have the outputDirectory");
        assertThat(output.resolve("lib").toFile().list()).containsExactly("libone_gfx90a.bc");
    }

    @Test
    void onePrefixTakesTheSameFileTwiceButNotTwoFilesUnderOneName() throws IOException {
        Path staged = root.resolve("install/include/common.h");
        String[] stage = {"rocm-bitcode:stage", "-Drocm.prefix=install"};
        maven.run(root, stage);

        Files.delete(root.resolve("two/src/main/include/common.h"));
        maven.run(root, stage);
        assertThat(staged).hasContent("// common");

        write("two/src/main/include/common.h", "// another");
        assertThat(maven.failure(root, stage))
                .contains("it:one:rocm-bitcode:1 and it:two:rocm-bitcode:1 would write different files to " + staged);
        assertThat(staged).hasContent("// common");
    }

    @Test
    void aLaterModulesHeaderIsKeptWhereverItsPomPutsIt() throws IOException {
        Maven.writePom(
                root.resolve("one"),
                "one",
                "rocm-bitcode",
                "",
                "<configuration><prefix>../two/api</prefix></configuration>");
        Maven.writePom(
                root.resolve("two"),
                "two",
                "rocm-bitcode",
                "",
                "<configuration><includeDirectories><dir>api/include</dir></includeDirectories></configuration>");
        write("two/api/include/common.h", "// two's own");

        assertThat(maven.failure(root, "rocm-bitcode:stage")).contains("api/include/common.h, over another file");
        assertThat(root.resolve("two/api/include/common.h")).hasContent("// two's own");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }
}
