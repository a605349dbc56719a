package dev.rocmbitcode.pipeline.clang;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Links the functions of the device libraries that a module calls. Only a HIP source gets them as it is compiled.
 *
 * @param files the device libraries that clang would link, given the library's arguments
 */
public record DeviceLibraries(Tools tools, @Input List<Path> files) {
    /** Those of a library. They are none unless they are {@code needed}, and the library links them. */
    public static DeviceLibraries of(Context context, Library library, Platform platform, boolean needed) {
        Set<Path> files = new LinkedHashSet<>();
        if (needed && library.options().linkDeviceLibraries()) {
            // OpenCL's built-in functions come first, because they call the others.
            if (library.languages().contains(Language.OPENCL)) {
                files.add(requireNonNull(context.toolchain().deviceLibraries()).resolve("opencl.bc"));
            }
            files.addAll(linkedBy(
                    library.options().invocation(platform), context.roots().project()));
        }
        return new DeviceLibraries(context.tools(), List.copyOf(files));
    }

    /** The files that an invocation links into its source. */
    public static List<Path> linkedBy(Invocation invocation, Path project) {
        return invocation.values("-mlink-builtin-bitcode").stream()
                .map(project::resolve)
                .distinct()
                .toList();
    }

    /** Links into a module, in place, the functions that it lacks and the device libraries have. They become internal. */
    public void complete(Job job, Path module) throws IOException {
        if (files.isEmpty()
                || SymbolTable.read(module).values().stream()
                        .allMatch(symbol -> symbol.defined() || symbol.isLlvms())) {
            return;
        }
        Path incomplete = Files.move(module, job.scratch("incomplete.bc"));
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings", "--only-needed", "--internalize")
                .input(incomplete)
                .inputs(files)
                .args("-o")
                .output(module));
    }
}
