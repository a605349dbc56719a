package dev.rocmbitcode.feature.test.api;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.feature.test.check.Check;
import dev.rocmbitcode.feature.test.check.PlannedCheck;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.symbols.Exports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Compares what a library's files export with an earlier release.
 *
 * @param baseline a manifest, an archive with one, or bitcode
 * @param layouts the libraries' own, if the baseline has some
 */
public record ApiCheck(
        Tools tools,
        Baseline.Pinned baseline,
        List<LibraryFile> published,
        @Input Optional<Path> layouts) implements Check {
    public static final String PARAMETER = "apiBaseline";

    public static PlannedCheck plan(Pipeline pipeline, Path baseline, boolean withLayouts) throws IOException {
        Context context = pipeline.context();
        List<LibraryFile> files =
                pipeline.published().stream().map(PublishedFile::asInput).toList();
        return PlannedCheck.quick(
                Suite.API,
                "API against " + baseline.getFileName(),
                new ApiCheck(
                        context.tools(),
                        Baseline.Pinned.of(baseline),
                        files,
                        withLayouts ? Optional.of(RecordLayouts.file(pipeline)) : Optional.empty()),
                context.roots().output().resolve("obj/api.json"));
    }

    /** Whether a baseline has layouts to compare. One that cannot be read has none, and the check says why. */
    public static boolean hasLayouts(Path baseline) {
        try {
            return Baseline.read(baseline, PARAMETER).layouts().isPresent();
        } catch (IOException | BuildException unreadable) {
            return false;
        }
    }

    @Override
    public Verdict run(Job job) throws IOException {
        ApiChanges changes = new ApiChanges(tools, job);
        if (baseline.file().toString().endsWith(".bc")
                || Producer.of(baseline.file()).isPresent()) {
            compareBitcode(job, changes);
        } else {
            changes.compare(Baseline.read(baseline.file(), PARAMETER), published, layouts);
        }
        List<String> breaks = changes.breaks();
        return breaks.isEmpty()
                ? Verdict.passed(List.of())
                        .warning(changes.leftOut(name -> "'" + name + "'").stream()
                                .map(reason -> "Not compared: " + reason)
                                .collect(joining("\n")))
                : Verdict.failed("The API is not compatible with its baseline:\n  " + String.join("\n  ", breaks)
                        + "\nRestore each one, or move <apiBaseline> on if the break is meant.");
    }

    private void compareBitcode(Job job, ApiChanges changes) throws IOException {
        Path text;
        try {
            text = tools.disassemble(job, baseline.file(), "baseline.ll");
        } catch (ToolFailure failure) {
            throw failure.withHint("The API baseline must be plain bitcode from an LLVM no newer than this one. Use the"
                    + " release's manifest.json instead.");
        }
        try (ModuleText earlier = ModuleText.open(text)) {
            for (LibraryFile file : successors(earlier.target().processors())) {
                changes.compare(
                        file.variant().fileName(), visible(earlier.symbols()), visible(SymbolTable.read(file.file())));
            }
        }
    }

    /**
     * The files to compare with a bitcode baseline: the file of the same name, or else its library's files, narrowed to
     * the baseline's processor if that is still built.
     */
    private List<LibraryFile> successors(Set<String> processors) {
        String name = String.valueOf(baseline.file().getFileName());
        List<LibraryFile> namesakes = published.stream()
                .filter(file -> file.variant().fileName().equals(name))
                .toList();
        if (!namesakes.isEmpty()) {
            return namesakes;
        }
        List<String> libraries =
                published.stream().map(file -> file.library()).distinct().toList();
        List<LibraryFile> files = filesOf(libraries.stream()
                .filter(library -> libraries.size() == 1 || name.contains(library))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow(() -> new BuildException(
                        "The API baseline " + name + " is named for none of " + String.join(", ", libraries)
                                + ". Put its library's name in its own, or use a manifest.json.")));
        List<LibraryFile> alike = files.stream()
                .filter(file -> processors.contains(file.variant().target().processor()))
                .toList();
        return alike.isEmpty() ? files : alike;
    }

    private List<LibraryFile> filesOf(String library) {
        return published.stream().filter(file -> file.library().equals(library)).toList();
    }

    /**
     * The signatures of a module's API. A library from another build system may also expose inline functions and the
     * toolchain's symbols, which are left out.
     */
    private static Map<String, String> visible(Map<String, Symbol> symbols) {
        return symbols.values().stream()
                .filter(symbol -> symbol.isVisible() && symbol.linkage() != Linkage.LINKONCE_ODR)
                .filter(symbol -> !Exports.isToolchains(symbol.name()))
                .collect(Collectors.toMap(Symbol::name, Symbol::signature));
    }
}
