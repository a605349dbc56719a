package dev.rocmbitcode.feature.test.cpu;

import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.llvm.toolchain.HipArgument;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.context.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Compiles the runtime, whose sources are resources of this package. They are compiled as one, since most of the time goes to
 * the headers that they share.
 */
public record CompileRuntime(Command clang, @Output Path object) implements Task {
    static final List<String> FILES = List.of(
            "runtime.h",
            "hip.h",
            "arithmetic.cpp",
            "cross_lane.cpp",
            "ending.cpp",
            "fiber.cpp",
            "hip_device.cpp",
            "hip_launch.cpp",
            "hip_memory.cpp",
            "hip_streams.cpp",
            "hostcall.cpp",
            "intrinsics.cpp",
            "memory.cpp",
            "scheduler.cpp",
            "waiting.cpp");

    public static CompileRuntime of(Context context) {
        Command clang = context.tools()
                .command(Tool.CLANG)
                .args("-x", "c++", "-std=c++17", "-O1", "-fno-exceptions", "-w", "-c", "-D__HIP_PLATFORM_AMD__");
        Path root = context.toolchain().root();
        return new CompileRuntime(
                HipArgument.isSystemRoot(root) ? clang : clang.path("-isystem", root.resolve("include")),
                context.roots().output().resolve("obj/.cpu/runtime.o"));
    }

    public Action action() {
        return Action.of("compile the CPU runner", this).takesAbout(4000);
    }

    @Override
    public void run(Job job) throws IOException {
        for (String name : FILES) {
            Files.writeString(job.scratch(name), Resources.text(CompileRuntime.class, name));
        }
        Path all = Files.write(
                job.scratch("runtime.cpp"),
                FILES.stream().map(name -> "#include \"" + name + '"').toList());
        job.run(CompileInputs.listing(clang, job).input(all).args("-o").output(object));
        job.discovered(CompileInputs.listed(job).stream()
                .filter(file -> !file.normalize().startsWith(job.scratch("").normalize()))
                .map(file -> new DiscoveredInput(DiscoveredInput.Kind.CONTENT, file))
                .toList());
    }
}
