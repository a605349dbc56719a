package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.io.Exit;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.llvm.ir.bitcode.FileFormat;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.CoverageCounters;
import dev.rocmbitcode.llvm.ir.edit.StaticVariables;
import dev.rocmbitcode.llvm.toolchain.CompilerHints;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.clang.FixedForOneGpu;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.pch.Precompile;
import dev.rocmbitcode.pipeline.clang.pch.PrecompiledHeader;
import dev.rocmbitcode.pipeline.clang.pch.Precompiles;
import dev.rocmbitcode.pipeline.clang.pch.SharedHeaders;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.context.Twin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs clang's front end on one source, for one platform.
 *
 * @param label the source's file name and the platform, as the log shows them
 * @param counts whether it is for coverage. Clang then writes text, which is mended before it is assembled
 * @param launcher a command such as ccache to put before the compiler
 */
public record Compile(
        Tools tools,
        String label,
        Language language,
        boolean forAnyGpu,
        boolean counts,
        Command command,
        @Input Path source,
        CompileInputs inputs,
        Optional<SharedHeaders> shared,
        @Unkeyed("A launcher must not change the result") List<String> launcher,
        @Unkeyed("They only appear in an error message") List<Path> includeDirectories,
        @Output Path bitcode)
        implements Task {
    /** Plans a compile for each of a library's sources, in the order in which the units are linked. */
    public static List<Compile> all(Context context, Frontend frontend, Precompiles precompiles) {
        Library library = frontend.library();
        Platform platform = frontend.platform();
        Map<Path, SharedHeaders> shared = precompiles.forSources();
        boolean counts = context.twin() == Twin.COVERAGE;
        Command common = frontend.command().args(counts ? List.of("-S", "-Qunused-arguments") : List.of());
        List<Path> includeDirectories = library.sources().active(platform.target()).stream()
                .flatMap(set -> set.includeDirectories().stream())
                .toList();
        List<Compile> compiles = new ArrayList<>();
        frontend.sources().forEach((name, source) -> {
            Path bitcode = context.layout().unit(library, platform, source).bitcode();
            compiles.add(new Compile(
                    context.tools(),
                    name.substring(name.lastIndexOf('/') + 1) + " " + platform,
                    frontend.options().language(),
                    platform.target().isAny(),
                    counts,
                    common.args(frontend.sourceArguments(name))
                            .input(source)
                            .args("-o")
                            .output(bitcode),
                    source,
                    frontend.inputs(),
                    Optional.ofNullable(shared.get(source)),
                    context.launcher(),
                    includeDirectories,
                    bitcode));
        });
        return compiles;
    }

    /** The action for this task, or for one that wraps it. */
    public Action action(Precompiles precompiles, Task task) {
        Action action = Action.of("compile " + label, task)
                .is(Action.Trait.COMPILES)
                .takesAbout(300 + source.toFile().length() / 50);
        return precompiles.prepare(action, shared.map(SharedHeaders::header));
    }

    @Override
    public void run(Job job) throws IOException {
        SharedHeaders.Choice choice = shared.isPresent() ? shared.get().choose(job) : SharedHeaders.Choice.NONE;
        Optional<String> printed =
                choice.header().isPresent() ? compileWith(choice.header().get(), job) : Optional.empty();
        // After a failure, compile again without the precompiled header, so that the user sees a plain compile's error
        // and a command that needs none of the plugin's files.
        String output = printed.isPresent() ? printed.get() : compilePlainly(job);
        Set<Path> read = new LinkedHashSet<>(CompileInputs.listed(job));
        read.addAll(choice.considered());
        inputs.report(job, source, read, output);
        if (counts) {
            CoverageCounters.mend(job.output(bitcode), job.scratch("counting.ll"));
            tools.assemble(job, job.scratch("counting.ll"), bitcode);
        }
        mendStaticVariables(job);
    }

    private void mendStaticVariables(Job job) throws IOException {
        Path unit = job.output(bitcode);
        // A test program's host code is compiled by this task too.
        Map<String, String> misnamed =
                FileFormat.of(unit) == FileFormat.BITCODE ? StaticVariables.misnamed(SymbolTable.read(unit)) : Map.of();
        if (!misnamed.isEmpty()) {
            Path mended = job.scratch("mended.ll");
            StaticVariables.mend(tools.disassemble(job, unit, "unit.ll"), misnamed, mended);
            tools.assemble(job, mended, bitcode);
        }
    }

    /** Compiles with a precompiled header. Returns clang's output, or empty if the compile failed. */
    private Optional<String> compileWith(PrecompiledHeader header, Job job) throws IOException {
        Command listing = CompileInputs.listing(header.use(command), job);
        Exit exit = job.attempt(listing);
        if (exit.succeeded()) {
            job.warn(header.warnings());
            job.warn(listing.diagnostics(exit.output()));
            return Optional.of(exit.output());
        }
        if (!Precompile.blamesSource(exit)) {
            job.retryNextTime("a precompiled header failed for a reason that may pass");
        }
        return Optional.empty();
    }

    private String compilePlainly(Job job) throws IOException {
        try {
            return launcher.isEmpty() ? job.run(CompileInputs.listing(command, job)) : launch(job);
        } catch (ToolFailure failure) {
            Optional<String> ofTarget =
                    forAnyGpu ? FixedForOneGpu.hint(job, command, failure.output()) : Optional.empty();
            throw ofTarget.or(() -> language == Language.HIP
                            ? CompilerHints.of(failure.output())
                            : CompilerHints.withoutHip(failure.output()))
                    .or(() -> missingFolder(failure.output()))
                    .map(failure::withHint)
                    .orElse(failure);
        }
    }

    private Optional<String> missingFolder(String diagnostics) {
        return includeDirectories.stream()
                .filter(folder -> diagnostics.contains("' file not found") && !Files.isDirectory(folder))
                .findFirst()
                .map(folder -> "Hint: the include directory " + folder
                        + " does not exist. Correct it, or run the phase that generates it.");
    }

    /** Compiles through the launcher. Returns the output of a separate preprocessor run, which has the search path. */
    private String launch(Job job) throws IOException {
        // A launcher writes no depfile on a cache hit, so run the preprocessor separately. Any error recurs below.
        Exit preprocessed = job.attempt(CompileInputs.listing(command, job).args("-Xclang", "-Eonly"));
        // A launcher's direct mode misses shadowing headers, and its key ignores the device libraries. A wrong hit
        // would stay in the plugin's cache, so turn direct mode off and put the toolchain's fingerprint in its key.
        job.run(command.args("-frandom-seed=" + tools.fingerprint())
                .launchedBy(launcher, Map.of("CCACHE_NODIRECT", "1", "SCCACHE_DIRECT", "false")));
        return preprocessed.output();
    }
}
