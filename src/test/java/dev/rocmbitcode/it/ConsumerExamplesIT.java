package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of programs that use a library, built as their comments say. */
class ConsumerExamplesIT {
    private final Llvm llvm = Llvm.V19;

    @TempDir
    Path temporary;

    @Test
    void aTritonKernelGetsEachGpusOwnCodeFromAPackageThatPipInstalled() {
        Maven maven = new Maven(temporary).on(llvm).sharingCache();
        Path project = maven.copyOf("examples/triton-kernel");
        Path site = temporary.resolve("site");

        assertThat(maven.run(project, "package"))
                .contains("lanes_triton  2 functions")
                .doesNotContain("[WARNING]");
        Consumers.pipInstall(project, "target/rocm-bitcode/python", site);
        Programs.run(project, "rm", "-r", "target/rocm-bitcode");
        Programs.Outcome outcome = Consumers.runPython(project, site, "kernel.py");

        assertThat(outcome.status()).as(outcome.output()).isZero();
        Map.of("gfx942", 6, "gfx1100", 5).forEach((gpu, steps) -> {
            CodeObject object = new CodeObject(llvm, project.resolve("target/shares_" + gpu + ".hsaco"));
            assertThat(object.shuffles("shares")).isEqualTo((long) steps);
            assertThat(object.assembly("shares")).contains("_atomic_add");
        });
    }

    @Test
    void aCMakeProgramForTwoGpusGetsEachOnesOwnCode() {
        Maven maven = new Maven(temporary).on(llvm).sharingCache();
        Path wave = maven.copyOf("examples/wave");
        Path program = maven.copyOf("examples/cmake-program");

        maven.run(program, "-f", wave.toString(), "rocm-bitcode:stage", "-Drocm.prefix=prefix");
        cmake(program, "-DCMAKE_PREFIX_PATH=" + program.resolve("prefix"));
        Programs.run(program, "cmake", "--build", "build");

        Path app = program.resolve("build/app");
        assertThat(CodeObject.inProgram(llvm, app, "gfx90a").shuffles("add_lanes"))
                .isGreaterThan(CodeObject.inProgram(llvm, app, "gfx1030").shuffles("add_lanes"));
    }

    @Test
    void aCMakeProjectHasMavenBuildItsBitcodeWithItsOptionsInItsFolder() throws IOException {
        Maven maven = new Maven(temporary).on(llvm).sharingCache();
        Path project = maven.copyOf("examples/cmake-project");
        Files.writeString(
                project.resolve("cmake/config.h.in"), "// @LIST@ @PROJECT_VERSION@\n", StandardOpenOption.APPEND);
        Path lists = project.resolve("CMakeLists.txt");
        Files.writeString(
                lists,
                Files.readString(lists)
                        .replace(
                                "ring INSTALL)",
                                "ring OPTIONS rocm.fileName INSTALL)\nconfigure_file(cmake/config.h.in expected.h)")
                        .replace("ring LANGUAGES", "ring VERSION 4.5 LANGUAGES"));
        String before = Programs.run(project, "find", ".");

        cmake(
                project,
                "-DCMAKE_MODULE_PATH=" + Path.of("src/main/cmake").toAbsolutePath(),
                "-DROCM_BITCODE_MAVEN_ARGUMENTS=" + String.join(";", maven.options()),
                "-DCMAKE_HIP_ARCHITECTURES=gfx942",
                "-DUSE_DOUBLING=ON",
                "-DLIST=a;[b $<c> \"d\"",
                "-Drocm.fileName=ring-{target}.bc",
                "-DRING_SIZE=4096");
        Programs.run(project, "cmake", "--build", "build");
        assertThat(CodeObject.inProgram(llvm, project.resolve("build/app"), "gfx942")
                        .assembly("advance"))
                .contains("0xfff")
                .containsPattern("add\\w+ .*, 2\\b");
        assertThat(Programs.run(project, "cmake", "--build", "build")).doesNotContain("Linking", "Building HIP");

        Path source = project.resolve("src/main/hip/ring.hip");
        Files.writeString(source, Files.readString(source).replace("step = 2", "step = 0x123"));
        Programs.run(project, "cmake", "--build", "build");
        Programs.run(project, "cmake", "--install", "build", "--prefix", temporary.resolve("prefix"));

        assertThat(CodeObject.inProgram(llvm, temporary.resolve("prefix/bin/app"), "gfx942")
                        .assembly("advance"))
                .contains("0x123");
        assertThat(temporary.resolve("prefix/lib").toFile().list())
                .containsExactlyInAnyOrder("cmake", "ring-gfx942.bc", "libring_bitcode.a");
        assertThat(temporary.resolve("prefix/include/ring/config.h"))
                .content()
                .contains("#define USE_DOUBLING\n#define RING_SIZE 4096")
                .isEqualTo(Files.readString(project.resolve("build/expected.h")));
        assertThat(Programs.run(project, "find", ".", "-path", "./build", "-prune", "-o", "-print")
                        .lines())
                .containsExactlyInAnyOrderElementsOf(before.lines().toList());
    }

    private void cmake(Path project, String... options) {
        Programs.run(
                project,
                "cmake",
                "-GNinja",
                "-Bbuild",
                "-DCMAKE_BUILD_TYPE=Release",
                "-DCMAKE_HIP_COMPILER=" + llvm.tool("clang++"),
                List.of(options));
    }
}
