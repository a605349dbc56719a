package dev.rocmbitcode.maven.goal;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.BuildRequest;
import dev.rocmbitcode.build.Caches;
import dev.rocmbitcode.build.Planner;
import dev.rocmbitcode.build.Session;
import dev.rocmbitcode.build.config.DefaultFolders;
import dev.rocmbitcode.build.config.Languages;
import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.feature.test.programs.ProgramElement;
import dev.rocmbitcode.feature.test.programs.TestProgram;
import dev.rocmbitcode.maven.session.Artifacts;
import dev.rocmbitcode.maven.session.BuildCacheGuard;
import dev.rocmbitcode.maven.session.ConfigurationCheck;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.MavenRun;
import dev.rocmbitcode.maven.session.MavenTransport;
import dev.rocmbitcode.maven.session.OutputClaims;
import dev.rocmbitcode.maven.session.Reactor;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.jspecify.annotations.Nullable;

/** What the goals that build libraries share. They all plan the same graph, and ask for different parts. */
abstract class LibraryMojo extends PerLibraryMojo {
    /** What to do where there is no target: fail, or skip with a warning. Default: fail. */
    @Parameter(property = "rocm.ifNoGpuTargets")
    private @Nullable String ifNoGpuTargets;

    /**
     * Several libraries in one module. Each library takes the parameters that describe a library, and inherits the
     * top-level value of each one that it does not set.
     */
    @Parameter
    private @Nullable PlexusConfiguration libraries;

    /** The folder of the HIP programs that the test goal runs, with subfolders as for the test kernels. Default: src/test/programs. */
    @Parameter(property = "rocm.testProgramDirectory")
    private @Nullable String testProgramDirectory;

    /**
     * Test programs that need more than one file in that folder can say: each program has a name, and any of sources,
     * arguments, defines, includeDirectories, passPattern, failPattern and timeout.
     */
    @Parameter
    private @Nullable List<ProgramElement> programs;

    /** A program to put before the compiler, such as ccache. It turns precompiled headers off. */
    @Parameter(property = "rocm.compilerLauncher")
    private @Nullable String compilerLauncher;

    /** How large the local cache may grow, such as 500 MB. Default: 5 GB. */
    @Parameter(property = "rocm.cacheSize")
    private @Nullable String cacheSize;

    /** The URL of a cache on an HTTP server. */
    @Parameter(property = "rocm.remoteCache")
    private @Nullable String remoteCache;

    /** The ID of the server in settings.xml that holds the remote cache's credentials. */
    @Parameter(property = "rocm.remoteCacheServerId")
    private @Nullable String remoteCacheServerId;

    /** Whether results are uploaded to the remote cache. Default: false. */
    @Parameter(property = "rocm.remoteCachePush")
    private @Nullable String remoteCachePush;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession mavenSession;

    @Inject
    private TransporterProvider transporters;

    /** Does the goal's own work. */
    abstract void run(MavenModule module, Build build) throws IOException;

    /** Builds the libraries up to a milestone, and logs a summary. */
    final void reach(MavenModule module, Build build, Milestone milestone) throws IOException {
        // Modules that depend on this one need its finished libraries, even if this goal would stop earlier.
        List<Event> events = new Reactor(module).awaitsLibraries()
                ? build.reach(Milestone.FINISHED, milestone)
                : build.reach(milestone);
        new BuildLog(getLog()).summarize(events, Duration.between(module.start(), Instant.now()));
    }

    @Override
    void run(MavenModule module) throws IOException {
        new BuildCacheGuard(module.session(), module.project(), getLog()).run();
        boolean bystander = hasNothingToBuild(module);
        if (!bystander) {
            new OutputClaims(module, output(module)).claimFolder();
        }
        Optional<Build> build = Optional.empty();
        try {
            build = bystander ? Optional.empty() : plan(module);
        } finally {
            if (build.isEmpty()) {
                withdraw(module);
            }
        }
        if (build.isEmpty()) {
            skipped(module.project());
            return;
        }
        try {
            run(module, build.get());
        } catch (BuildException failure) {
            if (!build.get().findsBetterToolchain(failure)) {
                throw failure;
            }
            run(module);
        }
    }

    /** Removes the libraries of an earlier build, which would be mistaken for this build's. */
    final void withdraw(MavenModule module) throws IOException {
        if (!new OutputClaims(module, output(module)).isAnothers()) {
            Engine.withdraw(module.paths().project(), output(module), new BuildLog(module.log()));
        }
    }

    /**
     * Runs the guard even when skipped: a jar cached without this goal must not be restored for a build that runs it.
     */
    @Override
    void skipped(MavenProject unbuilt) {
        new BuildCacheGuard(requireNonNull(mavenSession), unbuilt, getLog()).run();
    }

    /**
     * Whether this module has no library and should be skipped. A goal given on the command line, or bound in a parent
     * POM, also runs in such modules.
     */
    private boolean hasNothingToBuild(MavenModule module) {
        boolean nothing = isInReactor(module)
                && !describesLibrary(module)
                && !new Artifacts(module).isBitcodePackaging()
                && !hasPrograms(module);
        if (nothing) {
            module.infoOnce("No " + sourceFolder() + " in this module, so there is nothing to build");
        }
        return nothing;
    }

    private static boolean isInReactor(MavenModule module) {
        return !module.project().getModules().isEmpty()
                || module.session().getAllProjects().size() > 1;
    }

    private String sourceFolder() {
        return Values.text(language).map(Language::parse).orElse(Language.HIP).sourceFolder();
    }

    private boolean describesLibrary(MavenModule module) {
        return Values.text(sourceDirectory).isPresent()
                || sourceSets != null
                || (libraries != null && libraries.getChildCount() > 0)
                || prebuilt != null
                || Files.exists(module.inputs().examine(module.paths().resolve(sourceFolder())));
    }

    final List<TestProgram> testPrograms(MavenModule module) {
        return TestProgram.all(
                module.info(), testProgramDirectory, present(programs).toList());
    }

    static <T> Stream<T> present(@Nullable List<T> elements) {
        return elements == null ? Stream.empty() : elements.stream().filter(Objects::nonNull);
    }

    /** What a parent POM says of programs is meant for its modules. */
    private boolean hasPrograms(MavenModule module) {
        Path folder = module.paths()
                .optional(testProgramDirectory)
                .orElse(module.paths().resolve(DefaultFolders.TEST_PROGRAMS));
        return module.project().getModules().isEmpty()
                && ((programs != null && !programs.isEmpty())
                        || Files.isDirectory(module.inputs().examine(folder)));
    }

    /** A module without sources still has a library if it joins its dependencies into one. */
    private boolean hasOnlyTests(MavenModule module, Session session) throws IOException {
        boolean mayJoin = new Artifacts(module).isBitcodePackaging() || !isInReactor(module);
        return !describesLibrary(module)
                && hasPrograms(module)
                && !(mayJoin
                        && session.dependencies().stream()
                                .anyMatch(upstream -> upstream.scope().isLinked()));
    }

    private Optional<Build> plan(MavenModule module) throws IOException {
        ConfigurationCheck check = new ConfigurationCheck(module);
        check.run();
        List<LibraryConfig> configs = new LibraryParameters(module.expressions()).read(this, libraries);
        configs.forEach(check::warnOfUnreadTargets);
        Session session = new MavenRun(module, output(module), repositorySystem, new BuildLog(getLog()));
        BuildRequest request = new BuildRequest(
                module.info(),
                output(module),
                configs,
                hasOnlyTests(module, session),
                Values.choice("ifNoGpuTargets", ifNoGpuTargets, "fail", "skip").equals("skip"),
                Values.command("compilerLauncher", compilerLauncher),
                module.timestamp(),
                new Caches(Values.bytes("cacheSize", cacheSize, 5_000_000_000L), remote(module)),
                module.start());

        boolean needsHip = configs.stream().anyMatch(config -> new Languages(request.module(), config).needHip());
        return new Planner(request, environment(module, needsHip), session).plan();
    }

    private Optional<Caches.Remote> remote(MavenModule module) {
        boolean push = Values.isOn("remoteCachePush", remoteCachePush, false);
        Optional<MavenTransport> transport = Values.text(remoteCache)
                .map(url -> MavenTransport.to(
                        url, Values.text(remoteCacheServerId), module.session(), repositorySystem, transporters));
        if (transport.isPresent() && module.session().isOffline()) {
            module.infoOnce("Maven is offline, so the remote cache is not used");
            return Optional.empty();
        }
        return transport.map(server -> new Caches.Remote(
                server.address(),
                server,
                push,
                module.sharedInRound("abandoned " + server.address(), AtomicBoolean::new)));
    }
}
