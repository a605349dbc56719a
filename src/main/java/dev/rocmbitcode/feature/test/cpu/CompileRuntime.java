package dev.rocmbitcode.feature.test.cpu;

import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import dev.rocmbitcode.feature.test.cpu.translate.Contract;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.context.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compiles the runtime, whose sources are in the resource folder {@code runtime}. They are compiled as one, since most of the time goes to
 * the headers that they share.
 */
public record CompileRuntime(Command clang, @Output Path object) implements Task {
    private static final Pattern OWN_INCLUDE = Pattern.compile("(?m)^#include \"(.+)\"");

    public static CompileRuntime of(Context context) {
        Command clang = context.tools()
                .command(Tool.CLANG)
                .args("-x", "c++", "-std=c++17", "-O1", "-fno-exceptions", "-w", "-c", "-D__HIP_PLATFORM_AMD__");
        Path root = context.toolchain().root();
        return new CompileRuntime(
                context.toolchain().isDistribution() ? clang : clang.path("-isystem", root.resolve("include")),
                context.roots().output().resolve("obj/.cpu/runtime.o"));
    }

    public Action action() {
        return Action.of("compile the CPU runner", this).takesAbout(4000);
    }

    @Override
    public void run(Job job) throws IOException {
        Path all = unpack(job.scratch(""));
        job.run(CompileInputs.listing(clang, job).input(all).args("-o").output(object));
        job.discovered(CompileInputs.listed(job).stream()
                .filter(file -> !file.normalize().startsWith(job.scratch("").normalize()))
                .map(file -> new DiscoveredInput(DiscoveredInput.Kind.CONTENT, file))
                .toList());
    }

    /** Writes the sources into a folder, and returns the one that includes all others. */
    static Path unpack(Path folder) throws IOException {
        Files.writeString(folder.resolve("contract.h"), Contract.header());
        return unpack(folder, "runtime.cpp");
    }

    private static Path unpack(Path folder, String name) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.exists(file)) {
            Matcher includes = OWN_INCLUDE.matcher(
                    Files.readString(Files.writeString(file, Resources.text(CompileRuntime.class, "runtime/" + name))));
            while (includes.find()) {
                unpack(folder, includes.group(1));
            }
        }
        return file;
    }
}
