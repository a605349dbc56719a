package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.clang.ArgumentInputs;
import dev.rocmbitcode.clang.Arguments;
import dev.rocmbitcode.clang.Driver;
import dev.rocmbitcode.clang.DriverPlan;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.DiscoveredInput;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.headers.HeaderDependencies;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.HostSide;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.toolchain.Tool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds the shared library that goes with the device code, with the same targets, defines and build type. */
final class HostLibrary {
    private final Context context;
    private final Library library;
    private final HostSide side;
    private final SourceFiles files;
    private final List<Frontend> passes = new ArrayList<>();
    private final List<String> offloading = new ArrayList<>();

    HostLibrary(Context context, Library library, HostSide side, SourceFiles files) {
        this.context = context;
        this.library = library;
        this.side = side;
        this.files = files;
        List<GpuTarget> targets =
                library.variants().stream().map(Variant::target).distinct().toList();
        int version =
                library.variants().stream().mapToInt(Variant::toolVersion).max().orElseThrow();
        for (GpuTarget target : targets) {
            // Clang refuses a processor both with and without features.
            if (targets.stream().noneMatch(other -> !other.equals(target) && other.covers(target))) {
                Frontend.Extras extras = new Frontend.Extras(List.of(side.directory()), Upstream.Scope::givesHeaders);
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
                        "-"
                                + library.options()
                                        .optimization(passes.get(0).platform().target()))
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
                .reads(side.linkerArguments().stream()
                        .flatMap(word ->
                                ArgumentInputs.namedBy(word, context.roots().project(), File::isFile).stream())
                        .filter(named -> !named.equals(file()))
                        .toList())
                .is(Action.Trait.UNCACHED, Action.Trait.PUBLISHED)
                .does(job -> {
                    if (side.linkerArguments().stream().anyMatch(word -> word.startsWith("@") || word.contains(",@"))) {
                        job.retryNextTime("a response file may name more files");
                    }
                    job.run(link);
                }));
        return actions;
    }

    private Action compile(Path source, Path object) {
        return Action.named("compile " + source.getFileName() + " for the host")
                .runs(compiler(arguments(), source).args("-o").output(object))
                .dependsOn(passes.stream().map(Frontend::defines).toList())
                .is(Action.Trait.DISCOVERS)
                .takesAbout(3000)
                .does(job -> compile(job, source, object));
    }

    private List<String> arguments() {
        return Stream.concat(library.options().arguments().stream(), side.compilerArguments().stream())
                .toList();
    }

    private Command compiler(List<String> arguments, Path source) {
        return Compile.forSource(
                        withoutArguments().args(arguments),
                        library,
                        context.roots().name(source))
                .input(source);
    }

    private Command withoutArguments() {
        return passes.get(0)
                .withSettings(context.command(Tool.CLANG)
                        .args("-x", "hip", "-fPIC", "-c")
                        .args(offloading));
    }

    /** The driver is asked here and not in planning, so that a goal that builds only bitcode does not depend on it. */
    private void compile(Job job, Path source, Path object) throws IOException {
        requireOneSetOfDefines();
        Driver driver = (ours, theirs) ->
                DriverPlan.parse(job.attempt(withoutArguments().args(Driver.question(ours, theirs))));
        Arguments arguments = Arguments.read(
                driver, List.of(), arguments(), "<hostCompilerArguments>, <compilerArguments> or $CXXFLAGS");
        ArgumentInputs inputs = passes.get(0).inputsOf(arguments.plan().invocations());
        inputs.doubt().ifPresent(job::retryNextTime);
        if (Arguments.nameMoreArguments(arguments.words())) {
            job.retryNextTime("its arguments come from a file");
        }
        job.discovered(inputs.files().stream()
                .map(named -> new DiscoveredInput(DiscoveredInput.Kind.CONTENT, named))
                .toList());
        job.run(compiler(arguments.words(), source).args("-o").output(object));

        // Clang makes one pass for the host and one for each GPU, which may read different headers.
        List<Command> listings = new ArrayList<>(
                List.of(withoutArguments().args(arguments.words()).args("--cuda-host-only")));
        passes.forEach(pass -> listings.add(pass.command().args(side.compilerArguments())));
        HeaderDependencies dependencies = new HeaderDependencies(inputs.commandLine(), files);
        for (Command listing : listings) {
            String output = job.run(Frontend.listing(listing, job)
                    .args("-w", "-Xclang", "-Eonly")
                    .input(source)
                    .args("-o")
                    .output(job.scratch("nothing")));
            List<Path> read = passes.get(0).listed(job);
            dependencies.report(job, source, read, output);
            if (dependencies.makesAssemblerRead(read)) {
                job.retryNextTime("its assembly reads a file");
            }
        }
    }

    private void requireOneSetOfDefines() {
        for (Frontend pass : passes) {
            if (!pass.defines().equals(passes.get(0).defines())) {
                throw new BuildException(library.name() + " has different defines for "
                        + passes.get(0).platform() + " and "
                        + pass.platform() + ", so no one host library agrees with both. Take the defines out of the"
                        + " source sets that name <gpuTargets>, or build a <library> for each.");
            }
        }
    }
}
