package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.io.Exit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Precompiles the headers that several units start with. It runs only if one of those units has to be compiled. */
final class Precompile {
    private final Context context;
    private final String name;
    private final @Nullable Precompile below;
    private final Path header;
    private final Path precompiled;
    private final Path listing;
    private final Action write;
    private final Action precompile;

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
        write = Action.write("write " + name + ".h", includes, header);

        // The engine compares content. Clang would refuse a header that was only touched.
        Command command =
                frontend.command().args("-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp", "-cuid=" + name);
        if (below == null) {
            // This halves a small unit's time. A template of the project's could see more overloads at the unit's end.
            command.args("-Xclang", "-fpch-instantiate-templates");
        } else {
            command.args("-Xclang", "-include-pch", "-Xclang").input(below.precompiled);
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
        Exit exit = job.attempt(Frontend.listing(command, job));
        if (exit.succeeded()) {
            job.warn(exit.output());
            List<Path> read = frontend.report(job, header);
            Files.write(
                    job.output(listing),
                    read.stream().map(context.roots()::argument).toList());
        } else {
            // The units are compiled plainly, and show the error where it belongs if they have one.
            Files.writeString(job.output(precompiled), "");
            Files.writeString(job.output(listing), "");
            job.retryNextTime();
        }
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

    /** The files that went into the precompiled header; none if it could not be built. */
    List<Path> contents() throws IOException {
        return Files.readAllLines(listing).stream()
                .map(context.roots().project()::resolve)
                .toList();
    }

    Command use(Command command) {
        return command.copy().args("-Xclang", "-include-pch", "-Xclang").path("", precompiled);
    }
}
