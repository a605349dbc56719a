package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Dependency;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.ir.SymbolTable;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Gives prebuilt code what it needs of ocml and ockl. Clang does that only for a source that it compiles.
 *
 * @param frontend the command for the library's sources, whose arguments choose among the device libraries
 */
record DeviceLibraries(Context context, Command frontend) {
    private static final Pattern LINKED = Pattern.compile("\"-mlink-builtin-bitcode\" \"((?:\\\\.|[^\"\\\\])*+)\"");

    /** Declares what {@link #complete} depends on. */
    Action usedBy(Action action) {
        return action.runs(frontend).is(Action.Trait.DISCOVERS);
    }

    /** Links into a module, in place, the functions that it lacks and the device libraries have. They become internal. */
    void complete(Job job, Path module) throws IOException {
        if (SymbolTable.read(module).values().stream()
                .allMatch(symbol -> symbol.defined() || symbol.name().startsWith("llvm."))) {
            return;
        }
        List<Path> files = ask(job);
        job.discovered(files.stream()
                .map(file -> new Dependency(Dependency.Kind.CONTENT, file))
                .toList());
        if (!files.isEmpty()) {
            Path incomplete = Files.move(module, job.scratch("incomplete.bc"));
            job.run(context.command(Tool.LLVM_LINK)
                    .args("--suppress-warnings", "--only-needed", "--internalize")
                    .input(incomplete)
                    .inputs(files)
                    .args("-o")
                    .output(module));
        }
    }

    private List<Path> ask(Job job) throws IOException {
        Exit plan = job.attempt(frontend.copy().args("-###").input(Files.writeString(job.scratch("empty.hip"), "")));
        if (!plan.succeeded()) {
            throw new BuildException("Clang cannot say which device libraries the prebuilt files need. Correct the"
                    + " compiler arguments, or set <deviceLibraries> to external.\n" + plan.output());
        }
        return LINKED.matcher(plan.output())
                .results()
                .map(quoted -> context.roots().project().resolve(quoted.group(1).replaceAll("\\\\(.)", "$1")))
                .distinct()
                .toList();
    }
}
