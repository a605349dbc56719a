package dev.rocmbitcode.pipeline.stage;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes the manifest, once all that it describes is in place. */
public record WriteManifest(
        Manifest.BuiltWith toolchain,
        List<String> headers,
        List<String> dependencies,
        List<Described> files,
        @Output Path manifest)
        implements Task {
    /** What is known of a file before it is built. Its paths are relative to the manifest. */
    record Described(
            LibraryFile file,
            String name,
            String part,
            String hostLibrary,
            int waveSize,
            List<String> defines,
            List<String> publicDefines) {
        Manifest.Bitcode read() throws IOException {
            Variant variant = file.variant();
            ModuleSymbols symbols = file.symbols();
            return new Manifest.Bitcode(
                    name,
                    part,
                    variant.name(),
                    variant.target().toString(),
                    variant.targetIds().stream().map(GpuTarget::toString).toList(),
                    variant.version().toString(),
                    waveSize,
                    defines,
                    publicDefines,
                    List.copyOf(symbols.exports().keySet()),
                    symbols.variables(),
                    symbols.imports(),
                    new TreeMap<>(symbols.exports()),
                    Files.size(file.file()),
                    Sha256.of(file.file()));
        }
    }

    public static Action action(Context context, List<PublishedFile> published, Collection<String> headers) {
        Toolchain toolchain = context.toolchain();
        WriteManifest task = new WriteManifest(
                new Manifest.BuiltWith(
                        toolchain.rocmVersion(), toolchain.hipVersion(), toolchain.llvmVersion(), toolchain.producer()),
                List.copyOf(headers),
                context.dependencies().linked().upstreams().stream()
                        .map(upstream -> upstream.bundle().key())
                        .toList(),
                published.stream().map(file -> describe(context, file)).toList(),
                context.layout().manifest());
        return Action.of("write " + Manifest.FILE_NAME, task)
                .is(Action.Trait.PUBLISHED, Action.Trait.UNCACHED, Action.Trait.QUIET);
    }

    private static Described describe(Context context, PublishedFile file) {
        Library library = file.library();
        GpuTarget target = file.variant().target();
        Path output = context.roots().output();
        List<String> publicDefines =
                library.publicDefines(target).stream().map(Define::toString).toList();
        return new Described(
                file.asInput(),
                Roots.below(output, file.file()),
                Roots.below(output, file.part()),
                library.hostSide().isEmpty()
                        ? ""
                        : Roots.below(output, context.layout().hostLibrary(library)),
                library.options().waveSize(target),
                defines(context, file, publicDefines),
                publicDefines);
    }

    /**
     * The defines for the manifest. A public define keeps its value, because dependents are compiled with it. In the
     * others the project folder becomes a placeholder, so that they are the same in any checkout.
     */
    private static List<String> defines(Context context, PublishedFile file, List<String> publicDefines) {
        UpstreamBundles visible = context.dependencies().only(Upstream.Scope::givesHeaders);
        Set<String> shared = new HashSet<>(publicDefines);
        shared.addAll(visible.all(file.variant().platform(), Manifest.Bitcode::publicDefines));
        String folder = context.roots().project().toString();
        return visible.defines(file.library(), file.variant().platform()).stream()
                .map(Define::toString)
                .map(define -> shared.contains(define) ? define : define.replace(folder, Manifest.PROJECT_FOLDER))
                .toList();
    }

    @Override
    public void run(Job job) throws IOException {
        Map<String, Manifest.Entry> libraries = new LinkedHashMap<>();
        for (Described file : files) {
            libraries
                    .computeIfAbsent(
                            file.file().library(),
                            name -> new Manifest.Entry(name, file.hostLibrary(), new ArrayList<>()))
                    .files()
                    .add(file.read());
        }
        Json.write(
                job.output(manifest),
                new Manifest(
                        Manifest.FORMAT_VERSION, toolchain, headers, dependencies, List.copyOf(libraries.values())));
    }
}
