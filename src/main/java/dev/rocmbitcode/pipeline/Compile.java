package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.headers.HeaderPrefix;
import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.toolchain.CompilerHints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;

/** Runs clang's front end on each source of a library, for one platform. */
final class Compile {
    private static final Pattern HEADER = Pattern.compile("(?i).*\\.(h|hh|hpp|hxx|cuh|inl|inc)");

    private final Context context;
    private final Frontend frontend;
    private final List<Action> actions = new ArrayList<>();
    private final List<Path> units = new ArrayList<>();

    Compile(Context context, Frontend frontend, Precompiles precompiles, List<Path> stagedHeaders) {
        this.context = context;
        this.frontend = frontend;
        Library library = frontend.library();
        SortedMap<String, Path> sources = frontend.sources();
        // A launcher cannot cache a compile that uses a precompiled header.
        boolean precompile = library.options().precompile()
                && context.launcher().isEmpty()
                && frontend.inputs().doubt().isEmpty()
                && Frontend.canHide(context.roots().project());
        Map<Path, HeaderPrefix> prefixes = precompile ? frontend.prefixes(sources.values()) : Map.of();
        Command common = frontend.command();
        sources.forEach((name, source) -> {
            Path unit = context.layout().unit(library, frontend.platform(), source);
            Command command = forSource(common.copy(), library, name)
                    .input(source)
                    .args("-o")
                    .output(unit);
            Action action = frontend.action("compile", name.substring(name.lastIndexOf('/') + 1))
                    .runs(command)
                    .after(stagedHeaders)
                    .takesAbout(300 + source.toFile().length() / 50);
            HeaderPrefix prefix = prefixes.get(source);
            if (prefix == null) {
                action.does(job -> plainly(job, command, source, List.of()));
            } else {
                Precompile shared = precompiles.of(prefix);
                shared.help(action).does(job -> precompiled(job, command, source, prefix, shared));
            }
            actions.add(action);
            units.add(unit);
        });
    }

    /** Adds the arguments that differ between a library's sources. */
    static Command forSource(Command command, Library library, String name) {
        // Clang names a unit's static device variables after this ID, and its own depends on the folder.
        return command.args("-cuid=" + library.name() + "/" + name)
                .args(HEADER.matcher(name).matches() ? List.of("-Wno-pragma-once-outside-header") : List.of());
    }

    List<Action> actions() {
        return actions;
    }

    /** The bitcode files, in the order in which they are linked. */
    List<Path> units() {
        return units;
    }

    /** Takes the longest of the precompiled layers that keeps the unit's meaning, or none. */
    private void precompiled(Job job, Command command, Path source, HeaderPrefix prefix, Precompile shared)
            throws IOException {
        // The choice rests on these, whether or not the compile goes on to read them.
        List<Path> considered = new ArrayList<>();
        Precompile chosen = null;
        for (Precompile layer : shared.layers()) {
            Precompile.Outcome made = layer.outcome();
            considered.addAll(made.read());
            Optional<String> objection = made.usable()
                    ? (layer.isSystems() ? prefix.system() : prefix).objection(made.read(), made.output())
                    : Optional.of("it could not be made");
            if (objection.isPresent()) {
                job.explain("does without " + layer.name() + ".pch, as " + objection.get());
                break;
            }
            chosen = layer;
        }
        if (chosen == null || !succeedsWith(chosen, job, command, source, considered)) {
            // An error is shown as a plain compile gives it, with a command that needs none of our files.
            plainly(job, command, source, considered);
        }
    }

    private boolean succeedsWith(Precompile header, Job job, Command command, Path source, List<Path> considered)
            throws IOException {
        Command listing = Frontend.listing(header.use(command), job);
        Exit exit = job.attempt(listing);
        if (exit.succeeded()) {
            job.warn(header.warnings());
            job.warn(listing.diagnostics(exit.output()));
            report(job, source, considered, exit.output());
        } else if (!Precompile.blamesSource(exit)) {
            job.retryNextTime("a precompiled header failed for a reason that may pass");
        }
        return exit.succeeded();
    }

    private void plainly(Job job, Command command, Path source, List<Path> considered) throws IOException {
        try {
            String output =
                    context.launcher().isEmpty() ? job.run(Frontend.listing(command, job)) : launch(job, command);
            report(job, source, considered, output);
        } catch (ToolFailure failure) {
            throw CompilerHints.of(failure.output())
                    .or(() -> missingFolders(failure.output()))
                    .map(failure::withHint)
                    .orElse(failure);
        }
    }

    private void report(Job job, Path source, List<Path> considered, String output) throws IOException {
        Set<Path> read = new LinkedHashSet<>(frontend.listed(job));
        read.addAll(considered);
        frontend.report(job, source, read, output);
    }

    private Optional<String> missingFolders(String diagnostics) {
        return frontend.library().sources().active(frontend.platform().target()).stream()
                .flatMap(set -> set.includeDirectories().stream())
                .filter(folder -> diagnostics.contains("' file not found") && !Files.isDirectory(folder))
                .findFirst()
                .map(folder -> "Hint: the include directory " + folder
                        + " does not exist. Correct it, or run the phase that generates it.");
    }

    /** Gives what the preprocessor has printed. */
    private String launch(Job job, Command command) throws IOException {
        // A launcher that hits writes no depfile, so the preprocessor is asked apart. Its errors come again below.
        Exit preprocessed = job.attempt(Frontend.listing(command, job).args("-Xclang", "-Eonly"));
        // A launcher's direct mode misses shadowing headers, and it knows nothing of device libraries. What it got
        // wrong would stay in our cache, so it has to preprocess, and the toolchain goes into its key.
        job.run(command.copy()
                .args("-frandom-seed=" + context.toolchain().fingerprint())
                .launchedBy(context.launcher(), Map.of("CCACHE_NODIRECT", "1", "SCCACHE_DIRECT", "false")));
        return preprocessed.output();
    }
}
