package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.clang.headers.HeaderDependencies;
import dev.rocmbitcode.pipeline.context.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How clang is called to turn bitcode into machine code. It stands in for llc, which TheRock does not ship. */
public record Backend(Tools tools, CompileOptions options, GpuTarget target, int version) {

    /** The clang command, without its input and output. */
    public Command command() {
        return tools.command(Tool.CLANG)
                .args("--target=amdgcn-amd-amdhsa", "-mcpu=" + target, "-mcode-object-version=" + version)
                .args(options.widensWaves(target) ? List.of("-mwavefrontsize64") : List.of())
                .args("-" + options.optimization(target), "-nogpulib", "-fno-crash-diagnostics")
                // Clang would warn of things that the plugin itself causes: LDS in a module with no kernel and, in LLVM
                // 19, code object version 6.
                .args("-w");
    }

    /** The command for a linked module. As in HIP's own last step, only kernels and what the host can look up stay visible. */
    public Command forKernels() {
        return command().args("-mllvm", "-amdgpu-internalize-symbols").args(Tools.IR_INPUT);
    }

    /** The arguments with which lld optimizes a linked module and generates its code, as the old offload driver gives them. */
    public List<String> linkerArguments() {
        return linkerArguments("-plugin-opt=-amdgpu-internalize-symbols");
    }

    /** The arguments that the toolchain's default offload driver gives lld. The new driver generates code in partitions, which costs registers. */
    public List<String> programLinkerArguments() {
        boolean newDriver =
                tools.llvmMajor() >= 23 || options.invocation(target).has("--offload-new-driver");
        return newDriver && tools.llvmMajor() >= 21 ? linkerArguments("--lto-partitions=8") : linkerArguments();
    }

    public static String versionForLld(int version) {
        return "-plugin-opt=-amdhsa-code-object-version=" + version;
    }

    private List<String> linkerArguments(String ofTheDriver) {
        int level = options.optimization(target).linkerLevel();
        List<String> arguments = new ArrayList<>(List.of(
                ofTheDriver,
                versionForLld(version),
                "-plugin-opt=mcpu=" + target.processor(),
                "-plugin-opt=O" + level));
        if (tools.llvmMajor() >= 17) {
            arguments.add("--lto-CGO" + level);
        }
        List<String> features = new ArrayList<>(options.widensWaves(target) ? List.of("+wavefrontsize64") : List.of());
        // A target ID has the sign last.
        target.features().forEach(feature -> features.add(feature.replaceFirst("(.*)(.)", "$2$1")));
        if (!features.isEmpty()) {
            arguments.add("-plugin-opt=-mattr=" + String.join(",", features));
        }
        return arguments;
    }

    /**
     * Keeps a job's result out of the cache if its inline assembly may read a file, since clang does not list such
     * files.
     */
    public static void watchAssembly(Job job, Stream<String> assembly) {
        if (assembly.anyMatch(HeaderDependencies::makesAssemblerRead)) {
            job.retryNextTime("its assembly reads a file");
        }
    }
}
