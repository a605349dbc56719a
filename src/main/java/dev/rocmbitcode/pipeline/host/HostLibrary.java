package dev.rocmbitcode.pipeline.host;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.HostSide;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plans the shared library that goes with the device code, with the same targets, defines and build type. */
public final class HostLibrary {
    private final Context context;
    private final Library library;
    private final HostSide side;
    private final HipCompiler compiler;

    public HostLibrary(Context context, Library library, HostSide side, SourceFiles files) {
        this.context = context;
        this.library = library;
        this.side = side;
        int version =
                library.variants().stream().mapToInt(Variant::toolVersion).max().orElseThrow();
        Frontend.Extras extras = new Frontend.Extras(List.of(side.directory()), Upstream.Scope::givesHeaders);
        compiler = new HipCompiler(
                context,
                library.broadestTargets().stream()
                        .map(target -> Frontend.consumer(
                                context, library, Language.HIP, new Platform(target, version), files, extras))
                        .toList(),
                version,
                side.compilerArguments(),
                files);
    }

    public Library library() {
        return library;
    }

    public Path file() {
        return context.layout().hostLibrary(library);
    }

    /** The actions that compile the host sources and link them with the library's exports and the dependencies' host libraries. */
    public List<Action> actions(
            List<Path> headerCopies, List<Path> dependencies, List<PublishedFile> published, Path hostSymbols) {
        List<Action> actions = new ArrayList<>();
        List<Path> objects = new ArrayList<>();
        for (Path source : side.sources()) {
            Path object = context.layout().hostObject(library, context.layout().flatName(source) + ".o");
            objects.add(object);
            actions.add(compiler.compile(source, object).action().after(headerCopies));
        }
        Command link = compiler.link()
                .args("-shared", "-Xlinker", "-soname=" + file().getFileName(), "-Xlinker", "-rpath=$ORIGIN")
                .inputs(objects);
        // -Xlinker hides these libraries from the driver, which would try to extract device code from them.
        for (Path dependency : dependencies) {
            link = link.args("-Xlinker").input(dependency);
        }
        link = link.args(
                side.linkerArguments().contains("-no-hip-rt") ? List.of() : compiler.runtimeOfPackedToolchain());
        // Every goal plans this, so a missing program must fail the link and not the plan.
        Optional<Path> exports = Optional.empty();
        if (OffloadArchive.obstacle(context.toolchain()).isEmpty()) {
            exports = Optional.of(context.layout().hostObject(library, OffloadArchive.fileName(library)));
            actions.add(OffloadArchive.action(
                            context,
                            OffloadArchive.choose(published, library, compiler.version()),
                            hostSymbols,
                            exports.get(),
                            "Host libraries")
                    .is(Action.Trait.QUIET));
        }
        actions.add(LinkHost.action(context, library, link, side.linkerArguments(), exports));
        return actions;
    }
}
