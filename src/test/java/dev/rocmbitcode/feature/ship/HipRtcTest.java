package dev.rocmbitcode.feature.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real hipRTC, called by the code in the manual. */
class HipRtcTest {
    @Test
    void itInlinesEachGpusOwnCode(@TempDir Path temporary) throws IOException {
        Llvm llvm = Llvm.V19;
        Project wave = new Project(temporary, llvm)
                .named("wave")
                .sharingCache()
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .property("rocm.exports", "wave_*")
                .configure("<includes><i>reduce.hip</i></includes>");
        Programs.run(Path.of("examples/wave"), "cp", "-r", "src", wave.path(""));
        wave.build();
        HipRtc hipRtc = new HipRtc(temporary);
        Path kernel = Files.writeString(temporary.resolve("sum.hip"), """
                #include <wave/wave.h>
                extern "C" __global__ void sum(unsigned* x) { x[threadIdx.x] = wave_reduce_sum_u32(x[threadIdx.x]); }
                """);

        Map.of("gfx90a:sramecc+:xnack-", 6, "gfx1030", 5).forEach((gpu, steps) -> {
            CodeObject object = hipRtc.link(
                    gpu,
                    kernel,
                    wave.output("include/wave/wave.h"),
                    wave.output("lib/libwave_" + gpu.replaceFirst(":.*", "") + ".bc"));

            assertThat(object.notes()).contains("amdhsa--" + gpu);
            assertThat(object.undefinedSymbols()).isEmpty();
            assertThat(object.shuffles("sum")).isGreaterThanOrEqualTo(steps);
        });
    }

    @Test
    void itTakesEachGpusCodeOutOfOneBundle(@TempDir Path temporary) throws IOException {
        Project project = new Project(temporary, Llvm.V19)
                .property("rocm.language", "c")
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .property("rocm.extraFormats", "offload-bundle")
                .write("src/main/c/a.c", "int f(void) { return __AMDGCN_WAVEFRONT_SIZE * 256; }")
                .write("empty.h", "\n")
                .write("kernel.hip", Kernels.calling("f"));
        project.build();
        HipRtc hipRtc = new HipRtc(temporary, "BUNDLED_BITCODE");

        Map.of("gfx90a:sramecc+:xnack-", "0x4000", "gfx1030", "0x2000")
                .forEach((gpu, value) -> assertThat(hipRtc.link(
                                        gpu,
                                        project.path("kernel.hip"),
                                        project.path("empty.h"),
                                        project.output("formats/demo.bc"))
                                .assembly("run"))
                        .contains(value));
    }
}
