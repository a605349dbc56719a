package dev.rocmbitcode.build.config;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Processors;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the plugin says of GPU targets, held against what clang says. */
class ProcessorsTest {
    @TempDir
    Path temporary;

    private Project project(Llvm llvm, String targets) {
        return new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", targets)
                .source("a.hip", function("f", 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            V15 | gfx942         | this LLVM is too old for it
            V19 | gfx9-4-generic | this LLVM is too old for it
            V22 | gfx1250-strict | this LLVM is too old for it
            V22 | gfx940         | LLVM has dropped
            V22 | gfx1251        | but the device libraries in
            """)
    void aRealProcessorIsNotTakenForATypo(Llvm llvm, String target, String reason) {
        assertThat(project(llvm, target).failure()).contains(target, reason).doesNotContain("Did you mean");
    }

    @ParameterizedTest
    @EachLlvm
    void aFeatureThatTheProcessorLacksIsRefused(Llvm llvm) {
        String gpu = llvm.major() == 15 ? "gfx1030" : "gfx1100";
        for (int build = 0; build < 2; build++) {
            Run run = project(llvm, "gfx90a:xnack-, " + gpu + ":xnack-").attempt("build");
            assertThat(run.failure()).contains("'" + gpu + ":xnack-'", gpu + " lacks the feature xnack");
            assertThat(run.commands()).isEmpty();
        }
        assertThat(project(llvm, "navi=gfx1010:sramecc+:xnack+").failure()).contains("lacks the feature sramecc");
    }

    @Test
    void theTableAgreesWithTheNewestClang() {
        Llvm llvm = Llvm.V22;
        List<String> processors = llvm.run(
                        temporary, "clang++", "--target=amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus")
                .lines()
                .map(String::strip)
                .filter(name -> name.startsWith("gfx"))
                .toList();
        Project project = project(llvm, "");

        llvm.run(
                project.path(""),
                "clang++",
                List.of("-x", "hip", "--cuda-device-only", "--no-gpu-bundle-output", "-nogpuinc", "-nogpulib"),
                List.of("-D__device__=__attribute__((device))", "-fgpu-rdc", "-S", "-emit-llvm", "src/main/hip/a.hip"),
                processors.stream().map(name -> "--offload-arch=" + name).toList());

        assertThat(processors).hasSizeGreaterThan(40).allSatisfy(name -> {
            GpuTarget target = GpuTarget.parse(name);
            assertThat(project.read("a-hip-amdgcn-amd-amdhsa-" + name + ".ll"))
                    .containsPattern(Pattern.compile("\\+wavefrontsize" + target.defaultWaveSize()));
            assertThat(target.generation() < 9 || Processors.all().contains(name))
                    .isTrue();
        });
    }

    @Test
    void inspectReadsTheTargetIdWhereLaterLlvmsPutIt() {
        Llvm llvm = Llvm.V22;
        Project project = project(llvm, "").define("rocm.file", "later.bc").write("later.ll", """
                target triple = "amdgpu12.50-amd-amdhsa"
                define void @f() { ret void }
                !llvm.module.flags = !{!0, !1}
                !0 = !{i32 1, !"amdgpu.xnack", i32 0}
                !1 = !{i32 1, !"amdgpu.sramecc", i32 1}
                """);
        llvm.run(project.path(""), "llvm-as", "later.ll");

        assertThat(project.run("inspect").text().replaceAll(" +", " "))
                .contains("target gfx1250", "features +sramecc -xnack", "wave size 32");
    }
}
