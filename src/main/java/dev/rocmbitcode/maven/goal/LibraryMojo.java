package dev.rocmbitcode.maven.goal;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.BuildRequest;
import dev.rocmbitcode.build.Caches;
import dev.rocmbitcode.build.Planner;
import dev.rocmbitcode.build.Session;
import dev.rocmbitcode.build.config.ConfiguredHeaderElement;
import dev.rocmbitcode.build.config.FileSetElement;
import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.build.config.ReplacementElement;
import dev.rocmbitcode.build.config.SourceReader;
import dev.rocmbitcode.build.config.SourceSetElement;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Event;
import dev.rocmbitcode.maven.session.Artifacts;
import dev.rocmbitcode.maven.session.BuildCacheGuard;
import dev.rocmbitcode.maven.session.ConfigurationCheck;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.MavenRun;
import dev.rocmbitcode.maven.session.MavenTransport;
import dev.rocmbitcode.maven.session.OutputClaims;
import dev.rocmbitcode.maven.session.Reactor;
import dev.rocmbitcode.pipeline.plan.Milestone;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.jspecify.annotations.Nullable;

/** The parameters of the goals that build libraries. They all plan the same graph, and ask for different parts. */
abstract class LibraryMojo extends RocmMojo {
    /** The library's name. Default: the artifactId. */
    @PerLibrary
    @Parameter(property = "rocm.name")
    @Nullable
    String name;

    /** Where the sources are. Default: src/main/hip. */
    @PerLibrary
    @Parameter(property = "rocm.sourceDirectory")
    @Nullable
    String sourceDirectory;

    /**
     * Globs of the sources. A header that a glob matches is compiled as a source. Default: every .hip, .cpp, .cc, .cxx and
     * .cu file.
     */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> includes;

    /** Globs of the sources to leave out. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> excludes;

    /**
     * Groups of sources that can be switched on and off. Each sourceSet may have enabled, directory, includes, excludes, defines, publicDefines, includeDirectories,
     * gpuTargets and nested sourceSets. An enabled set's defines and include directories reach every source. A disabled set's files are not compiled, even if the library's own globs match them.
     */
    @PerLibrary
    @Parameter
    @Nullable
    List<SourceSetElement> sourceSets;

    /**
     * Folders to search for headers, in order, after the source directory and the public headers. One that is just an
     * unset property is left out.
     */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> includeDirectories;

    /**
     * The headers to stage in include/. Each fileSet may have directory, includes, excludes and outputDirectory.
     * Default: all of src/main/include.
     */
    @PerLibrary
    @Parameter
    @Nullable
    List<FileSetElement> publicHeaders;

    /**
     * Public headers to make from CMake templates, as configure_file does, with Maven's properties for variables. Each
     * configuredHeader has a template, and may have name, atOnly and escapeQuotes.
     */
    @PerLibrary
    @Parameter
    @Nullable
    List<ConfiguredHeaderElement> configuredHeaders;

    /** Macros, each as NAME or NAME=value. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> defines;

    /** Macros that are part of the library's ABI: it is compiled with them, and so are the modules that depend on it. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> publicDefines;

    /** Files of bitcode (.bc) or text IR (.ll) to link in with the sources. In a path, {target} is replaced by the processor. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> prebuilt;

    /** The C++ standard. Default: c++17. */
    @PerLibrary
    @Parameter(property = "rocm.cxxStandard")
    @Nullable
    String cxxStandard;

    /** More arguments for clang, one in each element. They follow the plugin's own and $CXXFLAGS. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> compilerArguments;

    /** Release (-O3), RelWithDebInfo (-O3 -g), Debug (-O1 -g -ggdb3) or DebugFast (-O1 -g). Default: Release. */
    @PerLibrary
    @Parameter(property = "rocm.buildType")
    @Nullable
    String buildType;

    /**
     * 0, 1, 2, 3, s or z, as a last -O would give it. Default: the last -O in $CXXFLAGS and compilerArguments, else that
     * of the build type.
     */
    @PerLibrary
    @Parameter(property = "rocm.optimization")
    @Nullable
    String optimization;

    /** Whether the library has debug information. Default: as the build type says. */
    @PerLibrary
    @Parameter(property = "rocm.debugInfo")
    @Nullable
    String debugInfo;

    /**
     * Target IDs such as gfx90a:xnack- or gfx11-generic, or aliases such as cdna3=gfx942, for which the alias and its processor each get a file. Default: $GPU_TARGETS, else
     * this machine's GPUs.
     */
    @PerLibrary
    @Parameter(property = "rocm.gpuTargets")
    @Nullable
    List<String> gpuTargets;

    /** What to do where there is no target: fail, or skip with a warning. Default: fail. */
    @Parameter(property = "rocm.ifNoGpuTargets")
    private @Nullable String ifNoGpuTargets;

    /**
     * Whether each target ID gets a library. Otherwise each processor gets one, which links into kernels with any
     * xnack or sramecc setting. Default: false.
     */
    @PerLibrary
    @Parameter(property = "rocm.keepTargetFeatures")
    @Nullable
    String keepTargetFeatures;

    /** Any of 4, 5, 6 and none. With none, a library serves kernels of version 5 and later. Default: none. */
    @PerLibrary
    @Parameter(property = "rocm.codeObjectVersions")
    @Nullable
    List<String> codeObjectVersions;

    /**
     * The name of each file in lib/, with {name}, {target} and {cov}. Default: lib{name}_{target}.bc, and
     * lib{name}_{target}_co{cov}.bc for a numbered version.
     */
    @PerLibrary
    @Parameter(property = "rocm.fileName")
    @Nullable
    String fileName;

    /**
     * The functions and variables to export: symbol names, C++ names or signatures, or globs. One that matches nothing
     * is an error. Default: strong, weak, weak_odr and used definitions.
     */
    @PerLibrary
    @Parameter(property = "rocm.exports")
    @Nullable
    List<String> exports;

    /**
     * Headers whose device functions and variables are exported, and must be defined. Each is a path in the project, or
     * a name that can be included.
     */
    @PerLibrary
    @Parameter(property = "rocm.exportHeaders")
    @Nullable
    List<String> exportHeaders;

    /** Symbols to take out of what the other rules export, written like exports. They need no definition. */
    @PerLibrary
    @Parameter(property = "rocm.excludeExports")
    @Nullable
    List<String> excludeExports;

    /** The symbols that the consumer supplies, written like exports. Any other undefined symbol is an error. */
    @PerLibrary
    @Parameter(property = "rocm.imports")
    @Nullable
    List<String> imports;

    /** Whether to link what is needed of ocml and ockl, or leave them external, to the consumer. Default: link. */
    @PerLibrary
    @Parameter(property = "rocm.deviceLibraries")
    @Nullable
    String deviceLibraries;

    /** A pipeline for opt, which follows internalize and globaldce. Default: clang's own for the level and the arguments. */
    @PerLibrary
    @Parameter(property = "rocm.passes")
    @Nullable
    String passes;

    /** Attributes of functions and their parameters to remove, such as target-cpu or noundef. */
    @PerLibrary
    @Parameter(property = "rocm.stripAttributes")
    @Nullable
    List<String> stripAttributes;

    /** Module flags to remove, with the metadata that refers to them, such as nvvm-reflect-ftz. */
    @PerLibrary
    @Parameter(property = "rocm.stripModuleFlags")
    @Nullable
    List<String> stripModuleFlags;

    /** Named metadata to remove, such as llvm.ident, or kinds of attachment, such as tbaa. */
    @PerLibrary
    @Parameter(property = "rocm.stripMetadata")
    @Nullable
    List<String> stripMetadata;

    /**
     * Edits to each line of the text IR, after stripping. Each replacement has a pattern (a Java regular expression),
     * with (empty deletes the match) and optional (whether it may match nothing).
     */
    @PerLibrary
    @Parameter
    @Nullable
    List<ReplacementElement> replacements;

    /** Whether the final IR is kept as a .ll file under obj/. Default: false. */
    @PerLibrary
    @Parameter(property = "rocm.keepText")
    @Nullable
    String keepText;

    /** Whether the library's kernels are exported, and linked into a code object in hsaco/ for each target ID. Default: false. */
    @PerLibrary
    @Parameter(property = "rocm.codeObjects")
    @Nullable
    String codeObjects;

    /** Whether headers that several sources start with are precompiled. Default: true. */
    @PerLibrary
    @Parameter(property = "rocm.precompiledHeaders")
    @Nullable
    String precompiledHeaders;

    /** Whether a large library is optimized in pieces, in parallel and each cached by itself. Default: true. */
    @PerLibrary
    @Parameter(property = "rocm.splitOptimization")
    @Nullable
    String splitOptimization;

    /** Where the host library's sources are. Default: src/main/host, for the module's first library. */
    @PerLibrary
    @Parameter(property = "rocm.hostSourceDirectory")
    @Nullable
    String hostSourceDirectory;

    /** More arguments for compiling the host library, one in each element. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> hostCompilerArguments;

    /** More arguments for linking the host library, one in each element. */
    @PerLibrary
    @Parameter
    @Nullable
    List<String> hostLinkerArguments;

    /**
     * Several libraries in one module. Each library takes the parameters that describe a library, and inherits the
     * top-level value of each one that it does not set.
     */
    @Parameter
    private @Nullable PlexusConfiguration libraries;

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
    private RepositorySystem repositorySystem;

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
        boolean described = Values.text(sourceDirectory).isPresent()
                || sourceSets != null
                || (libraries != null && libraries.getChildCount() > 0)
                || prebuilt != null
                || new Artifacts(module).isBitcodePackaging()
                || Files.exists(module.inputs().examine(module.paths().resolve(SourceReader.DEFAULT_DIRECTORY)));
        boolean bystander = !module.project().getModules().isEmpty()
                || module.session().getAllProjects().size() > 1;
        if (!described && bystander) {
            module.infoOnce("No " + SourceReader.DEFAULT_DIRECTORY + " in this module, so there is nothing to build");
        }
        return !described && bystander;
    }

    private Optional<Build> plan(MavenModule module) throws IOException {
        ConfigurationCheck check = new ConfigurationCheck(module);
        check.run();
        List<LibraryConfig> configs = new LibraryParameters(module.expressions()).read(this, libraries);
        configs.forEach(check::warnOfUnreadTargets);
        BuildRequest request = new BuildRequest(
                module.info(),
                output(module),
                configs,
                Values.choice("ifNoGpuTargets", ifNoGpuTargets, "fail", "skip").equals("skip"),
                Values.command("compilerLauncher", compilerLauncher),
                module.timestamp(),
                new Caches(Values.bytes("cacheSize", cacheSize, 5_000_000_000L), remote(module)),
                module.start());
        Session session = new MavenRun(module, output(module), repositorySystem, new BuildLog(getLog()));
        return new Planner(request, environment(module), session).plan();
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
