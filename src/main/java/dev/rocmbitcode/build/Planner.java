package dev.rocmbitcode.build;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.MissingCodeException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.config.LeftOutSources;
import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.build.config.LibraryReader;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.Notices;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Variant;
import dev.rocmbitcode.pipeline.clang.driver.CachingDriver;
import dev.rocmbitcode.pipeline.clang.driver.Driver;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.Layout;
import dev.rocmbitcode.pipeline.context.Twin;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.plan.Preflight;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a request into a {@link Build}: finds the toolchain, reads each library, and plans the graph. */
public record Planner(BuildRequest request, BuildEnvironment environment, Session session) {
    /** Plans the build. Gives empty if no library has a GPU target and the request allows skipping them. */
    public Optional<Build> plan() throws IOException {
        Toolchain toolchain = environment.toolchain();
        Instant start = environment.startAfterUnpacking(toolchain).orElse(request.start());
        List<Library> libraries = readLibraries(toolchain);
        if (libraries.isEmpty()) {
            return Optional.empty();
        }

        Context context = new Context(
                toolchain, roots(toolchain), request.launcher(), request.timestamp(), session.dependencies());
        Build build = new Build(request, start, environment, session, pipeline(context, libraries));
        announce(toolchain, libraries);
        return Optional.of(build);
    }

    private Pipeline pipeline(Context context, List<Library> libraries) {
        try {
            return request.onlyTests()
                    ? Pipeline.withoutLibraries(context, libraries)
                    : new Pipeline(context, libraries, new SourceFiles(session.memory()), session.hasDependents());
        } catch (MissingCodeException e) {
            throw new BuildException(
                    e.getMessage() + new LeftOutSources(request.module().paths(), libraries).hint(), e);
        }
    }

    private Roots roots(Toolchain toolchain) {
        return toolchain.roots(request.module().paths().project(), request.output());
    }

    private List<Library> readLibraries(Toolchain toolchain) throws IOException {
        ModuleInfo module = request.module();
        Driver driver = new CachingDriver(
                toolchain, environment.processes(), module.paths().project(), environment.discoveryCaches());
        List<Library> libraries = new ArrayList<>();
        for (LibraryConfig config : request.libraries()) {
            LibraryReader reader = new LibraryReader(module, config);
            List<String> named = reader.targets();
            List<String> targets = named.isEmpty() ? environment.localGpus(toolchain) : named;
            if (targets.isEmpty()) {
                skipOrFail();
            } else {
                List<Variant> variants = reader.variants(targets);
                // Check the targets first. Reading the library passes them to clang's driver, whose error for a wrong
                // target is less helpful.
                Preflight.requireTargets(reader.name(), variants, toolchain);
                environment.requireFeatures(toolchain, variants);
                libraries.add(reader.read(
                        variants,
                        toolchain,
                        driver,
                        new Layout(roots(toolchain), Twin.NONE).include(),
                        libraries.isEmpty()));
            }
        }
        return libraries;
    }

    private void skipOrFail() {
        String message = "There is no GPU target to build for, and this machine has no AMD GPU. Set the property"
                + " rocm.gpuTargets, as in -Drocm.gpuTargets=gfx90a,gfx1030, or $GPU_TARGETS.";
        if (!request.skipWithoutTargets()) {
            throw new BuildException(message);
        }
        request.module().notices().warnOnce("No bitcode is built, as ifNoGpuTargets allows. " + message);
    }

    private void announce(Toolchain toolchain, List<Library> libraries) {
        Notices notices = request.module().notices();
        notices.infoOnce(toolchain.toString());
        boolean unversioned = libraries.stream()
                .flatMap(library -> library.variants().stream())
                .anyMatch(variant -> variant.version() == CodeObjectVersion.NONE);
        if (unversioned && toolchain.defaultCodeObjectVersion() < 5) {
            notices.infoOnce("This compiler defaults to code object version 4, which these libraries do not serve:"
                    + " compile the kernels that use them with -mcode-object-version=5");
        }
    }
}
