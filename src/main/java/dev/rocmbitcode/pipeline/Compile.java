package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.headers.Prefix;
import dev.rocmbitcode.headers.PrefixChoice;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.toolchain.Hints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Pattern;

/** Runs clang's front end on each source of a library, for one platform. */
final class Compile {
    private static final Pattern HEADER = Pattern.compile("(?i).*\\.(h|hh|hpp|hxx|cuh|inl|inc)");

    private final Context context;
    private final Frontend frontend;
    private final List<Action> actions = new ArrayList<>();
    private final List<Path> units = new ArrayList<>();

    Compile(Context context, Frontend frontend, Precompiles precompiles, SourceFiles files, List<Path> stagedHeaders) {
        this.context = context;
        this.frontend = frontend;
        Library library = frontend.library();
        SortedMap<String, Path> sources = frontend.sources();
        // A launcher cannot cache a compile that uses a precompiled header.
        boolean precompile = library.options().precompile()
                && context.launcher().isEmpty()
                && Frontend.canHide(context.roots().project());
        Map<Path, Prefix> prefixes =
                precompile ? PrefixChoice.of(sources.values(), frontend.searchPath(), files) : Map.of();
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
            Prefix prefix = prefixes.get(source);
            if (prefix == null) {
                action.does(job -> plainly(job, command, source));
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

    private void precompiled(Job job, Command command, Path source, Prefix prefix, Precompile shared)
            throws IOException {
        List<Path> contents = shared.contents();
        if (!contents.isEmpty() && prefix.keepsMeaning(contents, frontend.definesAndArguments())) {
            Exit exit = job.attempt(Frontend.listing(shared.use(command), job));
            if (exit.succeeded()) {
                job.warn(exit.output());
                frontend.report(job, source);
                return;
            }
        }
        // An error is shown as a plain compile gives it, with a command that needs none of our files.
        plainly(job, command, source);
    }

    private void plainly(Job job, Command command, Path source) throws IOException {
        try {
            if (context.launcher().isEmpty()) {
                job.run(Frontend.listing(command, job));
            } else {
                launch(job, command);
            }
        } catch (ToolFailure failure) {
            throw Hints.of(failure.output())
                    .or(() -> missingFolders(failure.output()))
                    .map(failure::withHint)
                    .orElse(failure);
        }
        frontend.report(job, source);
    }

    private Optional<String> missingFolders(String diagnostics) {
        return frontend.library().sources().active(frontend.platform().target()).stream()
                .flatMap(set -> set.includeDirectories().stream())
                .filter(folder -> diagnostics.contains("' file not found") && !Files.isDirectory(folder))
                .findFirst()
                .map(folder -> "Hint: the include directory " + folder
                        + " does not exist. Correct it, or run the phase that generates it.");
    }

    private void launch(Job job, Command command) throws IOException {
        // A launcher that hits writes no depfile, so the preprocessor is asked apart. Its errors come again below.
        Exit unused = job.attempt(Frontend.listing(command, job).args("-Xclang", "-Eonly"));
        // A launcher's direct mode misses shadowing headers, and it knows nothing of device libraries. What it got
        // wrong would stay in our cache, so it has to preprocess, and the toolchain goes into its key.
        job.run(command.copy()
                .args("-frandom-seed=" + context.toolchain().fingerprint())
                .launchedBy(context.launcher(), Map.of("CCACHE_NODIRECT", "1", "SCCACHE_DIRECT", "false")));
    }
}
