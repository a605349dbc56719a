package dev.rocmbitcode.pipeline.host;

import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.Extraction;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * Takes from a source's host code what bitcode cannot give: the function that launches each exported kernel, whose
 * parameters follow the host's conventions. The rest of the host code is left out. A source with no such kernel is not compiled.
 *
 * @param unit the source's device code
 * @param symbolsFile holds the {@link ModuleSymbols} of the finished library
 * @param stubs gets text IR for the host, which may be empty
 */
public record CompileStubs(
        Command hostPass,
        @Input Path source,
        CompileInputs inputs,
        @Input Path unit,
        @Input Path symbolsFile,
        @Output Path stubs)
        implements Task {

    /** Clang's name for the record that registers a symbol under the new driver is the symbol's, after this. */
    private static final String ENTRY = ".offloading.entry.";

    public static CompileStubs of(Context context, Frontend frontend, Path source, Path symbolsFile) {
        return new CompileStubs(
                frontend.hostPass()
                        .args("--offload-new-driver")
                        .args("-fPIC", "-g0", "-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"),
                source,
                frontend.inputs(),
                context.layout()
                        .unit(frontend.library(), frontend.platform(), source)
                        .bitcode(),
                symbolsFile,
                context.layout()
                        .hostObject(
                                frontend.library(), "stubs/" + context.layout().flatName(source) + ".ll"));
    }

    public Action action() {
        return Action.of("write the host's stubs for " + source.getFileName(), this)
                .is(Action.Trait.QUIET);
    }

    @Override
    public void run(Job job) throws IOException {
        Files.write(job.output(stubs), new byte[0]);
        Set<String> names = needed();
        if (names.isEmpty()) {
            return;
        }
        Path text = job.scratch("host.ll");
        Command command =
                CompileInputs.listing(hostPass, job).input(source).args("-o").output(text);
        Exit exit = job.attempt(command);
        if (!exit.succeeded()) {
            // The library serves device code all the same.
            job.retryNextTime("its source does not compile for the host");
            job.warn("Host code cannot launch the kernels of "
                    + job.roots().name(source) + ", because that does not compile for the host:\n"
                    + command.diagnostics(exit.output()));
            return;
        }
        inputs.report(job, source, CompileInputs.listed(job), exit.output());
        Extraction.weakly(
                text,
                name -> names.contains(name.startsWith(ENTRY) ? name.substring(ENTRY.length()) : name),
                job.output(stubs));
    }

    private Set<String> needed() throws IOException {
        ModuleSymbols finished = Json.read(symbolsFile, ModuleSymbols.class);
        return SymbolTable.read(unit).values().stream()
                .filter(symbol -> symbol.isVisible() && symbol.isKernel())
                .map(Symbol::name)
                .filter(finished.exports()::containsKey)
                .collect(toSet());
    }
}
