package dev.rocmbitcode.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.headers.SearchPath;
import dev.rocmbitcode.io.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Precompiles the headers that several units start with. It runs only if one of those units has to be compiled. */
final class Precompile {
    private static final Pattern SOURCE_ERROR = Pattern.compile("(?m)^.+:\\d+:\\d+: error: ");
    private static final Pattern DRIVER_WARNING = Pattern.compile("(?m)^[\\w+.-]+: warning: .*\n");

    private final Context context;
    private final String name;
    private final @Nullable Precompile below;
    private final Path header;
    private final Path precompiled;
    private final Path listing;
    private final Path log;
    private final Action write;
    private final Action precompile;

    /**
     * How the precompile went.
     *
     * @param read the files that went into it, but for the headers that the build wrote to include them
     * @param output all that clang printed
     */
    record Outcome(boolean usable, List<Path> read, String output) {}

    Precompile(
            Context context,
            Frontend frontend,
            String name,
            String includes,
            @Nullable Precompile below,
            List<Path> stagedHeaders) {
        this.context = context;
        this.name = name;
        this.below = below;
        header = context.layout().object(frontend.library(), frontend.platform(), "pch/" + name + ".h");
        precompiled = header.resolveSibling(name + ".pch");
        listing = header.resolveSibling(name + ".files");
        log = header.resolveSibling(name + ".log");
        write = Action.write("write " + name + ".h", includes, header);

        // The engine compares content. Clang would refuse a header that was only touched.
        Command command =
                frontend.command().args("-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp", "-cuid=" + name);
        if (below != null) {
            command.args("-Xclang", "-include-pch", "-Xclang").input(below.precompiled);
        } else if (!frontend.inputs().commandLine().forcesOwnHeader()) {
            // This halves a small unit's time. A template of the project's could see more overloads at the unit's end.
            command.args("-Xclang", "-fpch-instantiate-templates");
        }
        command.input(header).args("-o").output(precompiled);

        List<String> names = includes.lines()
                .map(line -> line.substring(line.indexOf('<') + 1, line.length() - 1))
                .toList();
        precompile = frontend.action(
                        "precompile",
                        names.isEmpty()
                                ? "HIP's built-in headers"
                                : names.get(0) + (names.size() > 1 ? " +" + (names.size() - 1) : ""))
                .runs(command)
                .writes(listing)
                .writes(log)
                .after(stagedHeaders)
                // It holds absolute paths, and the values of all macros.
                .is(Action.Trait.UNCACHED)
                .dependsOn(List.of(
                        context.roots().project(),
                        context.roots().output(),
                        context.roots().toolchain()))
                .dependsOn(frontend.clockArguments())
                .does(job -> run(job, frontend, command));
    }

    private void run(Job job, Frontend frontend, Command command) throws IOException {
        boolean baseless = below != null && !below.outcome().usable();
        Exit exit = baseless ? new Exit(1, "") : job.attempt(Frontend.listing(command, job));
        List<Path> read = new ArrayList<>();
        if (exit.succeeded() || (blamesSource(exit) && Files.exists(job.scratch("depfile")))) {
            read.addAll(frontend.listed(job));
            read.removeIf(file -> file.startsWith(requireNonNull(header.getParent())));
            frontend.report(job, header, read, exit.output());
        } else if (!baseless) {
            job.retryNextTime("it failed for a reason that may pass");
        }
        if (!exit.succeeded()) {
            // The units are compiled without it, and show the error where it belongs if they have one.
            Files.writeString(job.output(precompiled), "");
        }
        Files.write(
                job.output(listing),
                read.stream().map(context.roots()::argument).toList());
        Files.writeString(job.output(log), exit.output());
    }

    /** Whether clang failed on the text that it read, and so will again until that changes. */
    static boolean blamesSource(Exit exit) {
        return SOURCE_ERROR.matcher(exit.output()).find();
    }

    /** Those that it builds on, and then itself. */
    List<Precompile> layers() {
        return below == null ? List.of(this) : List.of(below, this);
    }

    /** Whether it is the layer of ROCm's and the standard library's headers. */
    boolean isSystems() {
        return below == null;
    }

    String name() {
        return name;
    }

    Action headerAction() {
        return write;
    }

    /** Ties a compile to this header, which is in its key from then on. */
    Action help(Action compile) {
        return (below == null ? compile : below.help(compile)).reads(header).helpedBy(precompile);
    }

    Outcome outcome() throws IOException {
        List<Path> read = Files.readAllLines(listing).stream()
                .map(name -> SearchPath.resolve(context.roots().project(), name))
                .toList();
        return new Outcome(Files.size(precompiled) > 0, read, Files.readString(log));
    }

    /** The warnings of its headers. Each unit gives them as its own, so that they come from the cache with it. */
    String warnings() throws IOException {
        String diagnostics = SearchPath.REPORT.matcher(Files.readString(log)).replaceFirst("");
        return (below == null ? "" : below.warnings())
                + DRIVER_WARNING.matcher(diagnostics).replaceAll("");
    }

    Command use(Command command) {
        return command.copy().args("-Xclang", "-include-pch", "-Xclang").path("", precompiled);
    }
}
