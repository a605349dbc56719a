package dev.rocmbitcode.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What RocmBitcode.cmake takes from the project that calls it. */
class CMakeModuleIT {
    private static final Path MODULE =
            Path.of("src/main/cmake/RocmBitcode.cmake").toAbsolutePath();

    private final Llvm llvm = Llvm.V19;

    @TempDir
    Path project;

    @BeforeEach
    void writeLibrary() throws IOException {
        Maven.writePom(project, "demo", "rocm-bitcode", "", """
                <configuration>
                  <compilerArguments><a>-nogpuinc</a></compilerArguments>
                  <configuredHeaders><configuredHeader><template>config.h.in</template></configuredHeader></configuredHeaders>
                </configuration>
                """);
        Files.writeString(project.resolve("config.h.in"), "");
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/hip")).resolve("a.hip"),
                "extern \"C\" __attribute__((device)) int f() { return 1; }");
    }

    @Test
    void aTemplateGetsTheProjectsVariablesWhateverTheirNames() throws IOException {
        // Each word of the module is tried, so a variable that it gains later is too.
        List<String> names = Pattern.compile("\\b(?:[a-z]|_arg)\\w*")
                .matcher(Files.readString(MODULE))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        Files.writeString(
                project.resolve("config.h.in"),
                names.stream().map("#cmakedefine %s @%<s@\n"::formatted).collect(joining()) + "// @TEXT@\n");
        String configure = "configure_file(config.h.in expected.h)\nset(ROCM_PATH " + llvm.root() + ")";

        String all = names.stream().map("set(%s my-%<s)\n"::formatted).collect(joining());
        for (String variables : List.of(all + "set(TEXT \"]=] ]====] a;b ]==\")\n", "")) {
            succeeds(configure("NONE", variables + configure, variables.isEmpty() ? "" : "OPTIONS stage"));
            Programs.run(project, "cmake", "--build", "build");

            assertThat(project.resolve("build/demo-bitcode/stage/include/config.h"))
                    .hasSameTextualContentAs(project.resolve("build/expected.h"));
        }
    }

    @Test
    void ctestHasEachProgramAndTheLibrary() throws IOException {
        Path programs = Files.createDirectories(project.resolve("src/test/programs/full"))
                .getParent();
        Files.writeString(programs.resolve("good.hip"), "int main() { return 0; }");
        Files.writeString(
                programs.resolve("bad one.hip"),
                "extern \"C\" int puts(const char*);\nint main() { return puts(\"${x} \\\"; ]] wrong\") >= 0; }");
        Files.writeString(programs.resolve("full/slow.hip"), "int main() { return 1; }");
        succeeds(configure("NONE", "enable_testing()\nset(ROCM_PATH " + llvm.root() + ")", ""));

        Programs.Outcome tests = Programs.attempt(
                project,
                new Maven(project).environment(),
                "ctest",
                "--test-dir",
                "build",
                "-j2",
                "--output-on-failure");

        assertThat(fails(tests))
                .containsPattern("demo:maven \\.+ Passed")
                .containsPattern("demo.good.hip \\.+ Passed")
                .containsPattern("demo:library \\.+ Passed")
                .containsPattern("demo.bad one.hip \\.+\\*+Failed")
                .containsPattern("demo.full/slow.hip \\.+\\*+Skipped")
                .contains("${x} \"; ]] wrong");
        assertThat(project.resolve("target")).doesNotExist();
    }

    @Test
    void whatCannotBePassedIsAnError() throws IOException {
        String rocm = "set(ROCM_PATH " + llvm.root() + ")";
        assertThat(fails(configure("NONE", rocm, "OPTIONS folder")))
                .contains("folder, one of the OPTIONS of demo, is not set");
        assertThat(fails(configure("NONE", rocm, "GPU_TARGETS native"))).contains("finds no GPU", "Name the GPUs");

        Files.writeString(project.resolve("config.h.in"), "#define COUNT @ARGC@\n");
        assertThat(fails(configure("NONE", rocm, ""))).contains("uses the variable ARGC");
        succeeds(configure("NONE", rocm, "MAVEN_ARGUMENTS -DARGC=3"));
    }

    /** GPU_TARGETS is set as find_package(hip) sets it. A script stands in for the program that lists local GPUs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gfx942         |                        | gfx1030 | gfx942
            gfx942;native  |                        | gfx1030 | gfx942 gfx908 gfx1100
            OFF            | --offload-arch=gfx1100 | gfx1030 | gfx1100
            OFF            |                        | gfx1030 | gfx1030
            OFF            |                        | OFF     | gfx90a
            """)
    void theLibraryIsForTheProgramsGpus(String architectures, String flags, String gpuTargets, String expected)
            throws IOException {
        Path lister = StockRocm.script(project.resolve("list-gpus"), "echo gfx908; echo gfx1100; echo gfx1100");

        String log = succeeds(configure(
                "HIP",
                "set(GPU_TARGETS " + gpuTargets + " CACHE STRING \"\")",
                "",
                "-DCMAKE_HIP_COMPILER=" + llvm.tool("clang++"),
                "-DCMAKE_HIP_ARCHITECTURES=" + architectures,
                "-DCMAKE_HIP_FLAGS=-nogpuinc --amdgpu-arch-tool=" + lister + " " + (flags == null ? "" : flags)));

        assertThat(log.replaceFirst("(?s).*planned: ([^\n]*).*", "$1").split(";", -1))
                .containsExactlyInAnyOrder(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"HIP, false", "CXX, false", "HIP, true"})
    void theLibraryIsBuiltByTheProgramsCompilerUnlessARocmIsNamed(String language, boolean named) throws IOException {
        Path log = Files.createFile(project.resolve("compiles"));
        Path compiler = StockRocm.script(
                project.resolve("my-clang++"), "echo \"$@\" >>" + log + "\nexec " + llvm.tool("clang++") + " \"$@\"");

        succeeds(configure(
                language,
                "set(ROCM_PATH " + llvm.root() + ")",
                named ? "ROCM_PATH " + llvm.root() : "",
                "-DCMAKE_" + language + "_COMPILER=" + compiler,
                "-DCMAKE_HIP_ARCHITECTURES=gfx942"));
        Programs.run(project, "cmake", "--build", "build");

        assertThat(project.resolve("build/demo-bitcode/stage/lib/libdemo_gfx942.bc"))
                .exists();
        assertThat(Files.readString(log).contains("src/main/hip/a.hip")).isNotEqualTo(named);
    }

    private Programs.Outcome configure(String language, String before, String arguments, String... options)
            throws IOException {
        Files.writeString(project.resolve("CMakeLists.txt"), """
                cmake_minimum_required(VERSION 3.21)
                project(demo %s)
                %s
                include("%s")
                rocm_bitcode_build(demo %s)
                message(STATUS "planned: ${demo_GPU_TARGETS}")
                """.formatted(language, before, MODULE, arguments));
        Programs.require("ninja");
        return Programs.attempt(
                project,
                new Maven(project).environment(),
                "cmake",
                "-GNinja",
                "-Bbuild",
                "-DROCM_BITCODE_MAVEN_ARGUMENTS=" + String.join(";", new Maven(project).options()),
                List.of(options));
    }

    private static String succeeds(Programs.Outcome outcome) {
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return outcome.output();
    }

    /** CMake wraps the lines of an error, so they are joined again. */
    private static String fails(Programs.Outcome outcome) {
        assertThat(outcome.status()).as(outcome.output()).isNotZero();
        return outcome.output().replaceAll("\\s+", " ");
    }
}
