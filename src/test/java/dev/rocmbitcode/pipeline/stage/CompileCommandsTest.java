package dev.rocmbitcode.pipeline.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class CompileCommandsTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void clangdOpensASourceWithoutErrorsEvenAfterAFailedBuild(Llvm llvm) {
        Project project = new Project(temporary, "with space", llvm)
                .configure("<defines><define>SCALE=2</define></defines>")
                .write("src/main/include/api.h", "#include <hip/hip_runtime.h>")
                .source(
                        "a.hip",
                        "#include <api.h>\n__device__ float f(float x) { return sinf(x) * SCALE + threadIdx.x; }")
                .source("broken.hip", "broken");
        project.failure();

        String log = Programs.run(
                temporary,
                llvm.clangd(),
                "--compile-commands-dir=" + project.output(""),
                "--check=" + project.path("src/main/hip/a.hip"),
                "--tweaks=");

        assertThat(log).contains("Compile command from CDB", "-DSCALE=2", "All checks completed, 0 errors");
    }
}
