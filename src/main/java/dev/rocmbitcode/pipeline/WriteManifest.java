package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.library.Define;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Toolchain;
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
record WriteManifest(Context context, List<Publish> published, Collection<String> headers) {

    Action action(List<Path> stagedHeaders) {
        Toolchain toolchain = context.toolchain();
        Action action = Action.named("write " + Manifest.FILE_NAME)
                .writes(context.layout().manifest())
                .after(stagedHeaders)
                .dependsOn(List.of(toolchain.rocmVersion(), toolchain.hipVersion()))
                .dependsOn(headers)
                .dependsOn(dependencies())
                .is(Action.Trait.PUBLISHED, Action.Trait.UNCACHED, Action.Trait.QUIET)
                .does(job -> Json.write(job.output(context.layout().manifest()), manifest()));
        for (Publish file : published) {
            Variant variant = file.variant();
            action.reads(List.of(file.file(), file.source().contents()))
                    .dependsOn(List.of(
                            file.library().name(),
                            hostLibrary(file.library()),
                            variant,
                            file.library().options().waveSize(variant.target())))
                    .dependsOn(variant.targetIds())
                    .dependsOn(defines(file))
                    .dependsOn(publicDefines(file));
        }
        return action;
    }

    private Manifest manifest() throws IOException {
        Map<String, Manifest.Entry> entries = new LinkedHashMap<>();
        for (Publish file : published) {
            entries.computeIfAbsent(
                            file.library().name(),
                            name -> new Manifest.Entry(name, hostLibrary(file.library()), new ArrayList<>()))
                    .files()
                    .add(describe(file));
        }
        Toolchain toolchain = context.toolchain();
        return new Manifest(
                Manifest.FORMAT_VERSION,
                new Manifest.BuiltWith(
                        toolchain.rocmVersion(), toolchain.hipVersion(), toolchain.llvmVersion(), toolchain.producer()),
                List.copyOf(headers),
                dependencies(),
                List.copyOf(entries.values()));
    }

    private Manifest.Bitcode describe(Publish file) throws IOException {
        Variant variant = file.variant();
        ModuleSymbols contents = Json.read(file.source().contents(), ModuleSymbols.class);
        return new Manifest.Bitcode(
                Roots.below(context.roots().output(), file.file()),
                Roots.below(context.roots().output(), file.part()),
                variant.name(),
                variant.target().toString(),
                variant.targetIds().stream().map(GpuTarget::toString).toList(),
                variant.version().toString(),
                file.library().options().waveSize(variant.target()),
                defines(file),
                publicDefines(file),
                List.copyOf(contents.exports().keySet()),
                contents.variables(),
                contents.imports(),
                new TreeMap<>(contents.exports()),
                Files.size(file.file()),
                Sha256.of(file.file()));
    }

    private String hostLibrary(Library library) {
        return library.hostSide().isEmpty()
                ? ""
                : Roots.below(context.roots().output(), context.layout().hostLibrary(library));
    }

    private List<String> dependencies() {
        return context.dependencies().linked().upstreams().stream()
                .map(upstream -> upstream.bundle().key())
                .toList();
    }

    /** A public define keeps its value, which dependents compile. The others are the same in any checkout. */
    private List<String> defines(Publish file) {
        UpstreamBundles visible = context.dependencies().only(Upstream.Scope::givesHeaders);
        Set<String> shared = new HashSet<>(publicDefines(file));
        shared.addAll(visible.all(file.variant().platform(), Manifest.Bitcode::publicDefines));
        String folder = context.roots().project().toString();
        return visible.defines(file.library(), file.variant().platform()).stream()
                .map(Define::toString)
                .map(define -> shared.contains(define) ? define : define.replace(folder, Manifest.PROJECT_FOLDER))
                .toList();
    }

    private List<String> publicDefines(Publish file) {
        return file.library().publicDefines(file.variant().target()).stream()
                .map(Define::toString)
                .toList();
    }
}
