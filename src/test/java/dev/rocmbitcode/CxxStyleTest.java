package dev.rocmbitcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs clang-format and clang's warnings on C++ files. */
class CxxStyleTest {
    @TempDir
    Path temporary;

    /** CpuRunnerTest compiles the runtime with each LLVM's warnings. */
    @Test
    void theCpuRuntimeIsFormatted() {
        File folder = new File("src/main/resources/dev/rocmbitcode/feature/test/cpu/runtime");

        assertThat(folder).isNotEmptyDirectory();
        assertThat(Programs.run(folder.toPath(), "clang-format-19", "--dry-run", "--Werror", List.of(folder.list())))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/main/resources/dev/rocmbitcode/pipeline/host/registration.cpp",
                "src/main/resources/dev/rocmbitcode/pipeline/host/stand_ins.hip",
                "src/test/resources/offload/runtime.cpp",
                "src/test/resources/triton/hip_stand_in.cpp",
                "src/test/resources/triton/names.hip"
            })
    void isFormattedAndDrawsNoWarning(String name) throws IOException {
        Path file = Path.of(name).toAbsolutePath();
        Files.writeString(temporary.resolve("symbols.h"), """
                KERNEL(first, "kernel")
                VARIABLE(second, "variable", 4, false)
                MANAGED(third, "managed", 4, 4)
                """);

        assertThat(Programs.run(temporary, "clang-format-19", file)).isEqualTo(Files.readString(file));
        Programs.run(
                temporary,
                Llvm.V19.tool("clang++"),
                name.endsWith(".hip")
                        ? Llvm.V19.hip("gfx90a")
                        : List.of(
                                "-D__HIP_PLATFORM_AMD__",
                                "-isystem" + Llvm.V19.root().resolve("include")),
                List.of("-fsyntax-only", "-Qunused-arguments", "-Wall", "-Wextra", "-Werror", "-I."),
                file);
    }
}
