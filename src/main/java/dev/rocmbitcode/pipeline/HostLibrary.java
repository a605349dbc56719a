package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.HostSide;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the shared library that goes with the device code, with the same targets, defines and build type. */
final class HostLibrary {
    private final Context context;
    private final Library library;
    private final HostSide side;
    private final List<Frontend> passes = new ArrayList<>();
    private final List<String> offloading = new ArrayList<>();

    HostLibrary(Context context, Library library, HostSide side, SourceFiles files) {
        this.context = context;
        this.library = library;
        this.side = side;
        List<GpuTarget> targets =
                library.variants().stream().map(Variant::target).distinct().toList();
        int version =
                library.variants().stream().mapToInt(Variant::toolVersion).max().orElseThrow();
        for (GpuTarget target : targets) {
            // Clang refuses a processor both with and without features.
            if (targets.stream().noneMatch(other -> !other.equals(target) && other.covers(target))) {
                Frontend.Extras extras = new Frontend.Extras(
                        List.of(side.directory()), side.compilerArguments(), Upstream.Scope::givesHeaders);
                passes.add(new Frontend(context, library, new Platform(target, version), files, extras));
                offloading.add("--offload-arch=" + target);
            }
        }
        offloading.add("-mcode-object-version=" + version);
    }

    Library library() {
        return library;
    }

    Path file() {
        return context.layout().hostLibrary(library);
    }

    /** It is linked with the host libraries of the dependencies. */
    List<Action> actions(List<Path> stagedHeaders, List<Path> dependencies) {
        List<Action> actions = new ArrayList<>();
        List<Path> objects = new ArrayList<>();
        for (Path source : side.sources()) {
            Path object = context.roots()
                    .output()
                    .resolve("obj/" + library.name() + "/host/"
                            + context.layout().flatName(source) + ".o");
            objects.add(object);
            actions.add(compile(source, object).after(stagedHeaders));
        }
        Command link = context.command(Tool.CLANG)
                .args(
                        "--hip-link",
                        "-fgpu-rdc",
                        "-shared",
                        "-" + library.options().optimization())
                .args(offloading)
                .path("--rocm-path=", context.toolchain().root())
                .args("-Xlinker", "-soname=" + file().getFileName())
                // The object that holds the device code would make the stack executable.
                .args("-Xlinker", "-z", "-Xlinker", "noexecstack", "-Xlinker", "-rpath=$ORIGIN")
                .inputs(objects);
        // Past the driver, which would try to take device code out of them.
        dependencies.forEach(dependency -> link.args("-Xlinker").input(dependency));
        link.args(side.linkerArguments()).args("-o").output(file());
        // The system's linker and libraries are not in the key.
        actions.add(Action.named("link " + file().getFileName())
                .runs(link)
                .reads(Frontend.namedFiles(
                        side.linkerArguments(), context.roots().project()))
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED));
        return actions;
    }

    private Action compile(Path source, Path object) {
        Frontend first = passes.get(0);
        String name = context.roots().name(source);
        Command common = first.withSettings(
                context.command(Tool.CLANG).args("-x", "hip", "-fPIC", "-c").args(offloading));
        Command command = Compile.forSource(common.copy(), library, name)
                .input(source)
                .args("-o")
                .output(object);
        return Action.named("compile " + source.getFileName() + " for the host")
                .runs(command)
                .reads(first.namedFiles())
                .dependsOn(passes.stream().map(Frontend::definesAndArguments).toList())
                .is(Action.Trait.DISCOVERS)
                .takesAbout(3000)
                .does(job -> {
                    requireOneSetOfDefines();
                    job.run(command);
                    // Clang makes one pass for the host and one for each GPU, which may read different headers.
                    list(job, first, common.copy().args("--cuda-host-only"), source);
                    for (Frontend pass : passes) {
                        list(job, pass, pass.command(), source);
                    }
                });
    }

    private void requireOneSetOfDefines() {
        for (Frontend pass : passes) {
            if (!pass.definesAndArguments().equals(passes.get(0).definesAndArguments())) {
                throw new BuildException(library.name() + " has different defines for "
                        + passes.get(0).platform() + " and "
                        + pass.platform() + ", so no one host library agrees with both. Take the defines out of the"
                        + " source sets that name <gpuTargets>, or build a <library> for each.");
            }
        }
    }

    private static void list(Job job, Frontend frontend, Command command, Path source) throws IOException {
        job.run(Frontend.listing(command, job)
                .args("-w", "-Xclang", "-Eonly")
                .input(source)
                .args("-o")
                .output(job.scratch("nothing")));
        frontend.report(job, source);
    }
}
