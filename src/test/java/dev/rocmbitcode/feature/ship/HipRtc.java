package dev.rocmbitcode.feature.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Manual;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that links a kernel with the real hipRTC, by the code in the manual. */
final class HipRtc {
    private static final Path INPUTS = Path.of("src/test/resources/hiprtc").toAbsolutePath();

    private final Path folder;

    HipRtc(Path folder) throws IOException {
        this(folder, "BITCODE");
    }

    /** {@code form} ends the name of the library's kind of input. */
    HipRtc(Path folder, String form) throws IOException {
        this.folder = folder;
        Files.writeString(
                folder.resolve("manual.h"),
                Manual.blocks(Path.of("docs/consumers.md"), "cpp").stream()
                        .filter(block -> block.contains("hiprtc.h"))
                        .findFirst()
                        .orElseThrow()
                        .replace(
                                "HIPRTC_JIT_INPUT_LLVM_BITCODE",
                                "input == &kernel ? HIPRTC_JIT_INPUT_LLVM_BITCODE : HIPRTC_JIT_INPUT_LLVM_" + form));
        List<Object> compiler = List.of(
                Llvm.V19.tool("clang++"),
                "-Wall",
                "-Wextra",
                "-Werror",
                "-std=c++17",
                "-D__HIP_PLATFORM_AMD__",
                "-I.",
                "-isystem" + Llvm.V19.root().resolve("include"));
        Programs.run(
                folder,
                compiler,
                "-shared",
                "-fPIC",
                INPUTS.resolve("device.cpp"),
                "-Wl,-soname,libamdhip64.so",
                "-o",
                "device.so");
        Programs.run(
                folder,
                compiler,
                INPUTS.resolve("main.cpp"),
                "-L" + Consumers.hipLibraries(),
                "-Wl,-rpath," + Consumers.hipLibraries(),
                "-lhiprtc",
                "-o",
                "link");
    }

    /** The kernel includes the header as wave/wave.h. The next link overwrites the result. */
    CodeObject link(String gpu, Path kernel, Path header, Path library) {
        Programs.Outcome outcome = Programs.attempt(
                folder,
                Map.of("GPU", gpu, "LD_PRELOAD", folder.resolve("device.so").toString()),
                "./link",
                kernel,
                header,
                library,
                "linked.hsaco");
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return new CodeObject(Llvm.V19, folder.resolve("linked.hsaco"));
    }
}
