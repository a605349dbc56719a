package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.headers.Prefix;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.library.HeaderSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Asks clang which device symbols an export header declares, itself or through the library's other public headers. */
record Declarations(Context context, Frontend frontend, Path header) {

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
        Precompile system = precompiles.layer(Prefix.systemTextWithHip(header, frontend.searchPath(), files), null);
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
                    Command dumping = system.contents().isEmpty() ? command : system.use(command);
                    job.run(Frontend.listing(dumping, job).args("-w", "-o").output(job.scratch("nothing")), dump);
                    frontend.report(job, header);
                    Path project = context.roots().project();
                    Files.write(
                            job.output(list()),
                            AstDeclarations.read(
                                    dump,
                                    file -> own.contains(project.resolve(file).normalize())));
                });
    }
}
