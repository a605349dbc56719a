package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.NameOnly;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.model.library.HeaderSet;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.CompileInputs;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.pch.PrecompiledHeader;
import dev.rocmbitcode.pipeline.clang.pch.Precompiles;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Layout;
import dev.rocmbitcode.pipeline.symbols.AstDeclarations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Asks clang which device symbols an export header declares, itself or through the library's other public headers.
 *
 * @param system a precompiled header that keeps HIP's headers out of clang's dump of the syntax tree, where they alone
 *     would take 370 MB
 * @param ownHeaders the files whose declarations count
 * @param list receives the symbol names, one per line
 */
public record ReadExportHeader(
        Command command,
        Language language,
        @Input Path header,
        CompileInputs inputs,
        PrecompiledHeader system,
        @NameOnly SortedSet<Path> ownHeaders,
        @Output Path list)
        implements Task {
    /**
     * The result, as an input of a later task.
     *
     * @param header as a message names it
     */
    public record Declared(String header, @Input Path list) {}

    public static ReadExportHeader of(Context context, Frontend frontend, Precompiles precompiles, Path header) {
        Layout layout = context.layout();
        SortedSet<Path> own = new TreeSet<>(List.of(header.normalize()));
        for (HeaderSet set : frontend.library().publicHeaders()) {
            for (String file : set.files()) {
                own.add(set.directory().resolve(file).normalize());
                own.add(layout.include().resolve(set.stagedName(file)).normalize());
            }
        }
        return new ReadExportHeader(
                frontend.command()
                        .args("-Wno-pragma-once-outside-header", "-Xclang", "-ast-dump=json")
                        .input(header),
                frontend.options().language(),
                header,
                frontend.inputs(),
                precompiles.systemHeadersOf(header),
                own,
                layout.object(frontend.library(), frontend.platform(), "declared/" + layout.flatName(header) + ".txt"));
    }

    public Action action(Platform platform, Precompiles precompiles) {
        return precompiles.prepare(
                Action.of("read " + header.getFileName() + " " + platform, this), Optional.of(system));
    }

    @Override
    public void run(Job job) throws IOException {
        Path dump = job.scratch("ast.json");
        PrecompiledHeader.Outcome made = system.outcome(job);
        // If a forced include put one of the library's own headers into the precompiled header, the dump would lack it.
        boolean usable = made.usable() && made.read().stream().noneMatch(file -> ownHeaders.contains(file.normalize()));
        Command listing = CompileInputs.listing(usable ? system.use(command) : command, job);
        String output = job.run(listing.args("-w", "-o").path("", job.scratch("nothing")), dump);
        inputs.report(
                job,
                header,
                Stream.concat(CompileInputs.listed(job).stream(), made.read().stream())
                        .toList(),
                output);
        Path project = job.roots().project();
        Files.write(
                job.output(list),
                AstDeclarations.read(
                        dump,
                        language,
                        file -> ownHeaders.contains(project.resolve(file).normalize())));
    }
}
