package dev.rocmbitcode.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.io.Exit;
import dev.rocmbitcode.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Precompiles the headers that several units start with. It runs only if one of those units has to be compiled. */
final class Precompile {
    private final Path header;
    private final Path precompiled;
    private final Path listing;
    private final Action write;
    private final Action precompile;
    private final Context context;

    Precompile(Context context, Frontend frontend, String text, List<Path> stagedHeaders) {
        this.context = context;
        String name = "prefix-" + Sha256.of(text.getBytes(UTF_8)).substring(0, 12);
        header = context.layout().object(frontend.library(), frontend.platform(), "pch/" + name + ".h");
        precompiled = header.resolveSibling(name + ".pch");
        listing = header.resolveSibling(name + ".files");
        write = Action.write("write " + name + ".h", text, header);

        Command command = frontend.command()
                // The engine compares content. Clang would refuse a header that was only touched.
                .args("-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp", "-cuid=" + name)
                .input(header)
                .args("-o")
                .output(precompiled);
        String last = text.lines().reduce((first, second) -> second).orElse("<HIP's built-in headers>");
        precompile = frontend.action("precompile", last.substring(last.indexOf('<') + 1, last.length() - 1))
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

    /** The action that writes the header. The other comes with the compiles that it helps. */
    Action headerAction() {
        return write;
    }

    /** Ties a compile to this header, which is in its key from then on. */
    Action help(Action compile) {
        return compile.reads(header).helpedBy(precompile);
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
