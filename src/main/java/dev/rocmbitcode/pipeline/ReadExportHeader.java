package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.headers.HeaderPrefix;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.library.HeaderSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Asks clang which device symbols an export header declares, itself or through the library's other public headers. */
record ReadExportHeader(Context context, Frontend frontend, Path header) {

    /** One name a line. */
    Path list() {
        return context.layout()
                .object(
                        frontend.library(),
                        frontend.platform(),
                        "declared/" + context.layout().flatName(header) + ".txt");
    }

    Action action(Precompiles precompiles, SourceFiles files, List<Path> stagedHeaders) {
        // Clang dumps only what it parses itself, and HIP's headers alone would be 370 MB.
        Precompile system = precompiles.layer(
                HeaderPrefix.systemTextWithHip(
                        header, frontend.expectedSearchPath(), frontend.inputs().commandLine(), files),
                null);
        Command command = frontend.command()
                .args("-Wno-pragma-once-outside-header", "-Xclang", "-ast-dump=json")
                .input(header);
        Set<Path> own = new TreeSet<>(List.of(header.normalize()));
        for (HeaderSet set : frontend.library().publicHeaders()) {
            for (String file : set.files()) {
                own.add(set.directory().resolve(file).normalize());
                own.add(context.layout().include().resolve(set.stagedName(file)).normalize());
            }
        }
        return system.help(frontend.action("read", String.valueOf(header.getFileName())))
                .runs(command)
                .writes(list())
                .after(stagedHeaders)
                .dependsOn(own.stream().map(context.roots()::name).toList())
                .does(job -> {
                    Path dump = job.scratch("ast.json");
                    Precompile.Outcome made = system.outcome();
                    // What a forced header has brought into it would be missing from the dump.
                    boolean usable =
                            made.usable() && made.read().stream().noneMatch(file -> own.contains(file.normalize()));
                    Command listing = Frontend.listing(usable ? system.use(command) : command, job);
                    String output = job.run(listing.args("-w", "-o").output(job.scratch("nothing")), dump);
                    frontend.report(
                            job,
                            header,
                            Stream.concat(frontend.listed(job).stream(), made.read().stream())
                                    .toList(),
                            output);
                    Path project = context.roots().project();
                    Files.write(
                            job.output(list()),
                            AstDeclarations.read(
                                    dump,
                                    file -> own.contains(project.resolve(file).normalize())));
                });
    }
}
