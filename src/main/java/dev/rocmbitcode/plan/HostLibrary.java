package dev.rocmbitcode.plan;

import dev.rocmbitcode.stage.OffloadArchive;
import java.util.Optional;
import dev.rocmbitcode.context.PublishedFile;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.clang.Frontend;
import dev.rocmbitcode.clang.headers.SourceFiles;
import dev.rocmbitcode.context.Context;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.HostSide;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.stage.CompileHost;
import dev.rocmbitcode.stage.LinkHost;
import dev.rocmbitcode.toolchain.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Plans the shared library that goes with the device code, with the same targets, defines and build type. */
public final class HostLibrary {
    private final Context context;
    private final Library library;
    private final HostSide side;
    private final SourceFiles files;
private final int version;
    private final List<Frontend> passes = new ArrayList<>();
    private final List<String> offloading = new ArrayList<>();

    HostLibrary(Context context, Library library, HostSide side, SourceFiles files) {
        this.context = context;
        this.library = library;
        this.side = side;
        this.files = files;
        version = library.variants().stream().mapToInt(Variant::toolVersion).max().orElseThrow();
for (GpuTarget target : library.broadestTargets()) {
  Frontend.Extras extras = new Frontend.Extras(List.of(side.directory()), Upstream.Scope::givesHeaders);
  passes.add(new Frontend(context, library, new Platform(target, version), files, extras));
  offloading.add("--offload-arch=" + target);
}
offloading.add("-mcode-object-version=" + version);
    }

    public Library library() {
        return library;
    }

    public Path file() {
        return context.layout().hostLibrary(library);
    }

    /** The actions that compile the host sources and link them with the library's exports and the dependencies' host libraries. */
    List<Action> actions(List<Path> stagedHeaders, List<Path> dependencies, List<PublishedFile> published) {
        List<Action> actions = new ArrayList<>();
        List<Path> objects = new ArrayList<>();
        for (Path source : side.sources()) {
            Path object = context.roots()
                    .output()
                    .resolve("obj/" + library.name() + "/host/"
                            + context.layout().flatName(source) + ".o");
            objects.add(object);
            actions.add(compile(source, object).action().after(stagedHeaders));
        }
        Command link = context.tools()
                .command(Tool.CLANG)
                .args(
                        "--hip-link",
                        "-fgpu-rdc",
                        "-shared",
                        "-"
                                + library.options()
                                        .optimization(passes.get(0).platform().target()))
                .args(offloading)
                .path("--rocm-path=", context.toolchain().root())
                .args("-Xlinker", "-soname=" + file().getFileName())
                // The object that holds the device code would make the stack executable.
                .args("-Xlinker", "-z", "-Xlinker", "noexecstack", "-Xlinker", "-rpath=$ORIGIN")
                .inputs(objects);
        // -Xlinker hides these libraries from the driver, which would try to extract device code from them.
        for (Path dependency : dependencies) {
            link = link.args("-Xlinker").input(dependency);
        }
        // Every goal plans this, so a missing program must fail the link and not the plan.
Optional<Path> exports = Optional.empty();
if (context.toolchain().companion(OffloadArchive.BUNDLER).isPresent() && context.toolchain().companion("llvm-ar").isPresent()) {
  exports = Optional.of(context.roots().output().resolve("obj/" + library.name() + "/host/" + OffloadArchive.fileName(library)));
  actions.add(OffloadArchive.action(context, OffloadArchive.choose(published, library, version), exports.get(), "Host libraries").is(Action.Trait.QUIET));
}
actions.add(LinkHost.action(link, side.linkerArguments(), exports, context.roots().project(), file()));
        return actions;
    }

    private CompileHost compile(Path source, Path object) {
        Frontend first = passes.get(0);
        return new CompileHost(
                library.name(),
                first.withSettings(context.tools()
                        .command(Tool.CLANG)
                        .args("-x", "hip", "-fPIC", "-c")
                        .args(offloading)),
                Stream.concat(library.options().arguments().stream(), side.compilerArguments().stream())
                        .toList(),
                first.sourceArguments(context.roots().name(source)),
                passes.stream()
                        .map(pass -> new CompileHost.DevicePass(
                                pass.platform(), pass.defines(), pass.command().args(side.compilerArguments())))
                        .toList(),
                context.toolchain(),
                files,
                source,
                object);
    }
}
