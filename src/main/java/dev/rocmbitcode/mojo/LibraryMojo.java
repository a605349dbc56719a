package dev.rocmbitcode.mojo;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.clang.CachingDriver;
import dev.rocmbitcode.clang.Driver;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Variant;
import dev.rocmbitcode.pipeline.Context;
import dev.rocmbitcode.toolchain.Toolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.spi.connector.transport.TransporterProvider;
import org.jspecify.annotations.Nullable;

/** The parameters of the goals that build libraries. They all plan the same graph, and ask for different parts. */
abstract class LibraryMojo extends RocmMojo {
    /** The library's name. Default: the artifactId. */
    @Parameter(property = "rocm.name")
    private @Nullable String name;

    /** Where the sources are. Default: src/main/hip. */
    @Parameter(property = "rocm.sourceDirectory")
    private @Nullable String sourceDirectory;

    /**
     * Globs of the sources. A header that one matches is compiled as a unit. Default: every .hip, .cpp, .cc, .cxx and
     * .cu file.
     */
    @Parameter
    private @Nullable List<String> includes;

    /** Globs of the sources to leave out. */
    @Parameter
    private @Nullable List<String> excludes;

    /**
     * Optional parts. Each sourceSet may have enabled, directory, includes, excludes, defines, publicDefines, includeDirectories,
     * gpuTargets and nested sourceSets. An enabled set's defines and include directories reach every source. A
     * disabled set's files leave the default globs too.
     */
    @Parameter
    private @Nullable List<SourceSetElement> sourceSets;

    /**
     * Folders to search for headers, in order, after the source directory and the public headers. One that is just an
     * unset property is left out.
     */
    @Parameter
    private @Nullable List<String> includeDirectories;

    /**
     * The headers to stage in include/. Each fileSet may have directory, includes, excludes and outputDirectory.
     * Default: all of src/main/include.
     */
    @Parameter
    private @Nullable List<FileSetElement> publicHeaders;

    /** Macros, each as NAME or NAME=value. */
    @Parameter
    private @Nullable List<String> defines;

    /** Macros that are part of the library's ABI: it is compiled with them, and so are the modules that depend on it. */
    @Parameter
    private @Nullable List<String> publicDefines;

    /** Files of bitcode (.bc) or text IR (.ll) to link in as units. In a path, {target} stands for the processor. */
    @Parameter
    private @Nullable List<String> prebuilt;

    /** The C++ standard. Default: c++17. */
    @Parameter(property = "rocm.cxxStandard")
    private @Nullable String cxxStandard;

    /** More arguments for clang, one in each element. They follow the plugin's own and $CXXFLAGS. */
    @Parameter
    private @Nullable List<String> compilerArguments;

    /** Release (-O3), RelWithDebInfo (-O3 -g), Debug (-O1 -g -ggdb3) or DebugFast (-O1 -g). Default: Release. */
    @Parameter(property = "rocm.buildType")
    private @Nullable String buildType;

    /**
     * 0, 1, 2, 3, s or z, as a last -O would give it. Default: the last -O in $CXXFLAGS and compilerArguments, else that
     * of the build type.
     */
    @Parameter(property = "rocm.optimization")
    private @Nullable String optimization;

    /** Whether the library has debug information. Default: as the build type says. */
    @Parameter(property = "rocm.debugInfo")
    private @Nullable String debugInfo;

    /**
     * Target IDs such as gfx90a:xnack- or gfx11-generic, or aliases such as cdna3=gfx942, for which the alias and its processor each get a file. Default: $GPU_TARGETS, else
     * this machine's GPUs.
     */
    @Parameter(property = "rocm.gpuTargets")
    private @Nullable List<String> gpuTargets;

    /** What to do where there is no target: fail, or skip with a warning. Default: fail. */
    @Parameter(property = "rocm.ifNoGpuTargets")
    private @Nullable String ifNoGpuTargets;

    /**
     * Whether each target ID gets a library. Otherwise each processor gets one, which links into kernels with any
     * xnack or sramecc setting. Default: false.
     */
    @Parameter(property = "rocm.keepTargetFeatures")
    private @Nullable String keepTargetFeatures;

    /** Any of 4, 5, 6 and none. With none, a library serves kernels of version 5 and later. Default: none. */
    @Parameter(property = "rocm.codeObjectVersions")
    private @Nullable List<String> codeObjectVersions;

    /**
     * The name of each file in lib/, with {name}, {target} and {cov}. Default: lib{name}_{target}.bc, and
     * lib{name}_{target}_co{cov}.bc for a numbered version.
     */
    @Parameter(property = "rocm.fileName")
    private @Nullable String fileName;

    /**
     * The functions and variables to export: symbol names, C++ names or signatures, or globs. One that matches nothing
     * is an error. Default: strong, weak, weak_odr and used definitions.
     */
    @Parameter(property = "rocm.exports")
    private @Nullable List<String> exports;

    /**
     * Headers whose device functions and variables are exported, and must be defined. Each is a path in the project, or
     * a name that can be included.
     */
    @Parameter(property = "rocm.exportHeaders")
    private @Nullable List<String> exportHeaders;

    /** The symbols that the consumer supplies, written like exports. Any other undefined symbol is an error. */
    @Parameter(property = "rocm.imports")
    private @Nullable List<String> imports;

    /** Whether to link what is needed of ocml and ockl, or leave them external, to the consumer. Default: link. */
    @Parameter(property = "rocm.deviceLibraries")
    private @Nullable String deviceLibraries;

    /** A pipeline for opt, which follows internalize and globaldce. Default: clang's own for the level and the arguments. */
    @Parameter(property = "rocm.passes")
    private @Nullable String passes;

    /** Attributes of functions and their parameters to remove, such as target-cpu or noundef. */
    @Parameter(property = "rocm.stripAttributes")
    private @Nullable List<String> stripAttributes;

    /** Module flags to remove, with the metadata that refers to them, such as nvvm-reflect-ftz. */
    @Parameter(property = "rocm.stripModuleFlags")
    private @Nullable List<String> stripModuleFlags;

    /** Named metadata to remove, such as llvm.ident, or kinds of attachment, such as tbaa. */
    @Parameter(property = "rocm.stripMetadata")
    private @Nullable List<String> stripMetadata;

    /**
     * Edits to each line of the text IR, after stripping. Each replacement has a pattern (a Java regular expression),
     * with (empty deletes the match) and optional (whether it may match nothing).
     */
    @Parameter
    private @Nullable List<ReplacementElement> replacements;

    /** Whether the final IR is kept as a .ll file under obj/. Default: false. */
    @Parameter(property = "rocm.keepText")
    private @Nullable String keepText;

    /** Whether headers that several units start with are precompiled. Default: true. */
    @Parameter(property = "rocm.precompiledHeaders")
    private @Nullable String precompiledHeaders;

    /** Where the host library's sources are. Default: src/main/host, for the module's first library. */
    @Parameter(property = "rocm.hostSourceDirectory")
    private @Nullable String hostSourceDirectory;

    /** More arguments for compiling the host library, one in each element. */
    @Parameter
    private @Nullable List<String> hostCompilerArguments;

    /** More arguments for linking the host library, one in each element. */
    @Parameter
    private @Nullable List<String> hostLinkerArguments;

    /**
     * Several libraries in one module. Each library takes the parameters that describe a library, and inherits the
     * top-level value of each one that it does not set.
     */
    @Parameter
    private @Nullable List<LibraryElement> libraries;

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
    abstract void run(Build build) throws IOException;

    @Override
    void run(MavenModule module) throws IOException {
        new BuildCacheGuard(module.session(), module.project(), getLog()).run();
        boolean bystander = hasNothingToBuild(module);
        OutputClaims claims = new OutputClaims(module, output(module));
        if (!bystander) {
            claims.claimFolder();
        }
        Optional<Build> build = Optional.empty();
        try {
            build = bystander ? Optional.empty() : plan(module);
        } finally {
            if (build.isEmpty() && !claims.isAnothers()) {
                // The libraries of an earlier build would pass for this one's.
                Engine.withdraw(module.paths().project(), output(module), new BuildLog(module.log()));
            }
        }
        if (build.isPresent()) {
            run(build.get());
        } else {
            skipped(module.project());
        }
    }

    /** A jar that was packed without this goal must not be restored for a build that runs it. */
    @Override
    void skipped(MavenProject unbuilt) {
        new BuildCacheGuard(requireNonNull(mavenSession), unbuilt, getLog()).run();
    }

    /** A goal that is given on the command line, or bound in a parent, also meets the modules that hold no library. */
    private boolean hasNothingToBuild(MavenModule module) {
        boolean described = Values.text(sourceDirectory).isPresent()
                || sourceSets != null
                || libraries != null
                || prebuilt != null
                || new Artifacts(module).isBitcodePackaging()
                || Files.exists(module.paths().resolve(SourceReader.DEFAULT_DIRECTORY));
        boolean bystander = !module.project().getModules().isEmpty()
                || module.session().getAllProjects().size() > 1;
        if (!described && bystander) {
            module.infoOnce("No " + SourceReader.DEFAULT_DIRECTORY + " in this module, so there is nothing to build");
        }
        return !described && bystander;
    }

    private Optional<Build> plan(MavenModule module) throws IOException {
        new ConfigurationCheck(module).run();
        boolean optional =
                Values.choice("ifNoGpuTargets", ifNoGpuTargets, "fail", "skip").equals("skip");
        BuildEnvironment machine = machine(module);
        Toolchain toolchain = machine.toolchain();
        Driver driver =
                new CachingDriver(toolchain, machine.processes(), module.paths().project(), machine.memories());
        LibraryElement top = topLevel();
        List<Library> planned = new ArrayList<>();
        for (LibraryElement element : libraries == null || libraries.isEmpty() ? List.of(top) : libraries) {
            LibraryReader reader = new LibraryReader(module, new Inherited(element, top));
            List<String> named = reader.targets();
            List<String> targets = named.isEmpty() ? machine.localGpus(toolchain) : named;
            if (targets.isEmpty()) {
                String message =
                        "There is no GPU target to build for, and this machine has no AMD GPU. Set the property"
                                + " rocm.gpuTargets, as in -Drocm.gpuTargets=gfx90a,gfx1030, or $GPU_TARGETS.";
                if (!optional) {
                    throw new BuildException(message);
                }
                module.warnOnce("No bitcode is built, as ifNoGpuTargets allows. " + message);
            } else {
                List<Variant> variants = reader.variants(targets, toolchain);
                machine.requireFeatures(toolchain, variants);
                planned.add(reader.read(variants, toolchain, driver, planned.isEmpty()));
            }
        }
        if (planned.isEmpty()) {
            return Optional.empty();
        }

        Roots roots = new Roots(module.paths().project(), output(module), toolchain.root());
        Context context = new Context(
                toolchain, roots, launcher(), module.timestamp(), DependencyResolver.resolve(module, repositorySystem));
        return Optional.of(new Build(machine, context, planned, caches(machine)));
    }

    private List<String> launcher() {
        return Values.text(compilerLauncher)
                .map(text -> new File(text).isFile() ? List.of(text) : Values.commandLine("compilerLauncher", text))
                .orElse(List.of());
    }

    private Caches caches(BuildEnvironment machine) {
        return new Caches(
                machine,
                Values.bytes("cacheSize", cacheSize, 5_000_000_000L),
                Values.text(remoteCache)
                        .map(url -> MavenTransport.to(
                                url,
                                Values.text(remoteCacheServerId),
                                machine.module().session(),
                                repositorySystem,
                                transporters)),
                Values.isOn("remoteCachePush", remoteCachePush, false));
    }

    private LibraryElement topLevel() {
        LibraryElement top = new LibraryElement();
        top.name = name;
        top.sourceDirectory = sourceDirectory;
        top.includes = includes;
        top.excludes = excludes;
        top.sourceSets = sourceSets;
        top.includeDirectories = includeDirectories;
        top.publicHeaders = publicHeaders;
        top.defines = defines;
        top.cxxStandard = cxxStandard;
        top.compilerArguments = compilerArguments;
        top.buildType = buildType;
        top.optimization = optimization;
        top.debugInfo = debugInfo;
        top.gpuTargets = gpuTargets;
        top.keepTargetFeatures = keepTargetFeatures;
        top.codeObjectVersions = codeObjectVersions;
        top.fileName = fileName;
        top.exports = exports;
        top.imports = imports;
        top.deviceLibraries = deviceLibraries;
        top.passes = passes;
        top.stripAttributes = stripAttributes;
        top.stripModuleFlags = stripModuleFlags;
        top.stripMetadata = stripMetadata;
        top.replacements = replacements;
        top.keepText = keepText;
        top.precompiledHeaders = precompiledHeaders;
        top.publicDefines = publicDefines;
        top.prebuilt = prebuilt;
        top.exportHeaders = exportHeaders;
        top.hostSourceDirectory = hostSourceDirectory;
        top.hostCompilerArguments = hostCompilerArguments;
        top.hostLinkerArguments = hostLinkerArguments;
        return top;
    }
}
