package dev.rocmbitcode.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Manual;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real hipRTC, called by the code in the manual. */
class HipRtcTest {
    private static final Path INPUTS = Path.of("src/test/resources/hiprtc").toAbsolutePath();

    @Test
    void itInlinesEachGpusOwnCode(@TempDir Path temporary) throws IOException {
        Llvm llvm = Llvm.V19;
        Project wave = new Project(temporary, llvm)
                .named("wave")
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .property("rocm.exports", "wave_*")
                .configure("<includes><i>reduce.hip</i></includes>");
        Programs.run(Path.of("examples/wave"), "cp", "-r", "src", wave.path(""));
        wave.build();
        Files.writeString(
                temporary.resolve("manual.h"),
                Manual.blocks(Path.of("docs/consumers.md"), "cpp").get(0));
        List<Object> compiler = List.of(
                llvm.tool("clang++"),
                "-Wall",
                "-Wextra",
                "-Werror",
                "-std=c++17",
                "-D__HIP_PLATFORM_AMD__",
                "-I.",
                "-isystem" + llvm.root().resolve("include"));
        Programs.run(
                temporary,
                compiler,
                "-shared",
                "-fPIC",
                INPUTS.resolve("device.cpp"),
                "-Wl,-soname,libamdhip64.so",
                "-o",
                "device.so");
        Programs.run(
                temporary,
                compiler,
                INPUTS.resolve("main.cpp"),
                "-L" + Consumers.hipLibraries(),
                "-Wl,-rpath," + Consumers.hipLibraries(),
                "-lhiprtc",
                "-o",
                "link");

        Map.of("gfx90a:sramecc+:xnack-", 6, "gfx1030", 5).forEach((gpu, steps) -> {
            Programs.Outcome outcome = Programs.attempt(
                    temporary,
                    Map.of(
                            "GPU",
                            gpu,
                            "LD_PRELOAD",
                            temporary.resolve("device.so").toString()),
                    "./link",
                    wave.output("include/wave/wave.h"),
                    wave.output("lib/libwave_" + gpu.replaceFirst(":.*", "") + ".bc"),
                    "sum.hsaco");
            assertThat(outcome.status()).as(outcome.output()).isZero();
            CodeObject object = new CodeObject(llvm, temporary.resolve("sum.hsaco"));
            assertThat(object.notes()).contains("amdhsa--" + gpu);
            assertThat(object.undefinedSymbols()).isEmpty();
            assertThat(object.shuffles("sum")).isGreaterThanOrEqualTo(steps);
        });
    }
}
