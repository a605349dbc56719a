package dev.rocmbitcode.maven.goal;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.build.BuildEnvironment;
import dev.rocmbitcode.build.ToolchainSupply;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.llvm.toolchain.MissingToolchainException;
import dev.rocmbitcode.llvm.toolchain.Requirement;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.ToolchainRequest;
import dev.rocmbitcode.llvm.toolchain.packed.ToolchainStore;
import dev.rocmbitcode.maven.session.MavenArtifacts;
import dev.rocmbitcode.maven.session.MavenModule;
import dev.rocmbitcode.maven.session.PluginDigest;
import dev.rocmbitcode.maven.session.ToolchainsXml;
import dev.rocmbitcode.maven.session.VersionRanges;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** What every goal has: a way to find the toolchain, and limits on running it. */
abstract class RocmMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private @Nullable MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private @Nullable MojoExecution execution;

    @Inject
    RepositorySystem repositorySystem;

    /** A toolchain to fetch: groupId:artifactId:version of a module that runs toolchain-package, or embedded for LLVM 20 from Maven Central. Default: this machine's, and the embedded LLVM if it has none and no HIP is needed. */
    @Parameter(property = "rocm.toolchainArtifact")
    private @Nullable String toolchainArtifact;

    /** The root of the ROCm install. Default: discovered. */
    @Parameter(property = "rocm.path")
    private @Nullable String rocmPath;

    /** The folder of the LLVM to use, or its bin folder. Default: the install's own. */
    @Parameter(property = "rocm.llvmPath")
    private @Nullable String llvmPath;

    /** The folder that holds ocml.bc. Default: discovered. */
    @Parameter(property = "rocm.deviceLibraryPath")
    private @Nullable String deviceLibraryPath;

    /** The compiler, as a path or a name on PATH. Default: $CXX if it can build HIP, else the install's own. */
    @Parameter(property = "rocm.clang")
    private @Nullable String clang;

    /** The opt program. Only passes cannot do without it. Default: that of the compiler's LLVM. */
    @Parameter(property = "rocm.opt")
    private @Nullable String opt;

    /** The llvm-link program. Default: that of the compiler's LLVM. */
    @Parameter(property = "rocm.llvmLink")
    private @Nullable String llvmLink;

    /** The llvm-dis program. Default: that of the compiler's LLVM, or opt where that has none. */
    @Parameter(property = "rocm.llvmDis")
    private @Nullable String llvmDis;

    /** The llvm-as program. Default: that of the compiler's LLVM, or opt where that has none. */
    @Parameter(property = "rocm.llvmAs")
    private @Nullable String llvmAs;

    /** ROCm's version, for an install in which no file states it. Default: HIP's version. */
    @Parameter(property = "rocm.version")
    private @Nullable String rocmVersion;

    /** A version range that ROCm must be in, such as [6.2,8). A bare version is the least that will do. */
    @Parameter(property = "rocm.requireRocm")
    private @Nullable String requireRocm;

    /** A version range that LLVM must be in, such as [19,). A bare version is the least that will do. */
    @Parameter(property = "rocm.requireLlvm")
    private @Nullable String requireLlvm;

    /**
     * What to do where no toolchain is found: fail, or skip with a warning, which fetches no LLVM. A root or tool that is named and wrong
     * always fails. Default: fail.
     */
    @Parameter(property = "rocm.ifToolchainMissing")
    private @Nullable String ifToolchainMissing;

    /** How many tools run at once, over all modules of a parallel build. Default: the number of cores. */
    @Parameter(property = "rocm.jobs")
    private @Nullable String jobs;

    /** How long one tool may run, such as 90s or 2h. Default: 30m. */
    @Parameter(property = "rocm.timeout")
    private @Nullable String timeout;

    /** Where everything is written. Default: target/rocm-bitcode. */
    @Parameter(property = "rocm.outputDirectory")
    private @Nullable String outputDirectory;

    /** Whether results are kept in and taken from the caches, local and remote. Default: true. */
    @Parameter(property = "rocm.cache")
    private @Nullable String cache;

    /** The local cache. Default: rocm-bitcode in $XDG_CACHE_HOME, %LOCALAPPDATA% or ~/.cache. */
    @Parameter(property = "rocm.cacheDirectory")
    private @Nullable String cacheDirectory;

    /** Whether the goal does nothing. Default: false. */
    @Parameter(property = "rocm.skip")
    private @Nullable String skip;

    @Override
    public final void execute() throws MojoFailureException {
        explaining(() -> {
            boolean skipping = Values.isOn("skip", skip, false);
            if (skipping) {
                getLog().info("Skipped, as rocm.skip asks");
                skipped(requireNonNull(project));
            }
            start(
                    MavenModule.of(
                            requireNonNull(session), requireNonNull(project), requireNonNull(execution), getLog()),
                    skipping);
        });
    }

    /** Runs the goal once, unless rocm.skip is set. */
    void start(MavenModule module, boolean skipping) throws IOException {
        if (!skipping) {
            runOrSkip(module);
        }
    }

    /** A part of a goal's work. */
    interface Work {
        void run() throws IOException;
    }

    /** Does some work, and turns each error that a user can correct into a message with its cause and remedy. */
    static void explaining(Work work) throws MojoFailureException {
        try {
            work.run();
        } catch (BuildException e) {
            throw new MojoFailureException(e.getMessage(), e);
        } catch (IOException | UncheckedIOException e) {
            throw new MojoFailureException(BuildException.of("go on", e).getMessage(), e);
        } catch (InvalidPathException e) {
            throw new MojoFailureException(
                    "Java cannot use the path " + e.getInput() + ": " + e.getReason()
                            + ". If it holds accents, run Maven" + " in a UTF-8 locale, such as LC_ALL=C.UTF-8.",
                    e);
        }
    }

    final void runOrSkip(MavenModule module) throws IOException {
        boolean optional = isOptional();
        try {
            run(module);
        } catch (MissingToolchainException e) {
            if (!optional) {
                throw e;
            }
            module.warnOnce("No bitcode is built, as ifToolchainMissing allows. " + e.getMessage());
            skipped(module.project());
        }
    }

    private boolean isOptional() {
        return Values.choice("ifToolchainMissing", ifToolchainMissing, "fail", "skip")
                .equals("skip");
    }

    abstract void run(MavenModule module) throws IOException;

    /** Called when the goal is skipped without failing. */
    void skipped(MavenProject unbuilt) {}

    final Path output(MavenModule module) {
        return module.paths()
                .optional(outputDirectory)
                .orElse(module.buildDirectory().resolve("rocm-bitcode"));
    }

    final BuildEnvironment environment(MavenModule module, boolean needsHip) {
        int limit = Values.count("jobs", jobs, 1, Runtime.getRuntime().availableProcessors());
        Processes processes = new Processes(
                module.environment(),
                Values.duration("timeout", timeout, Duration.ofMinutes(30)),
                module.shared("jobs", () -> new Semaphore(limit, true)));
        Path folder = module.paths().optional(cacheDirectory).orElseGet(() -> userCache(module));
        Optional<Path> cacheFolder = Values.isOn("cache", cache, true) ? Optional.of(folder) : Optional.empty();
        ToolchainSupply supply = new ToolchainSupply(
                Values.text(toolchainArtifact),
                !isOptional(),
                new MavenArtifacts(module, repositorySystem),
                new ToolchainStore(folder.resolve("toolchains"), processes.timeout(), module::infoOnce));
        List<Path> discoveryCaches = new ArrayList<>();
        cacheFolder.ifPresent(used -> discoveryCaches.add(used.resolve("discovery")));
        if (module.hasPom()) {
            Path own = Engine.stateDirectory(output(module));
            // The first module's folder is searched too, so that modules share a discovery even with the cache off.
            discoveryCaches.addAll(new LinkedHashSet<>(List.of(own, module.shared("first state", () -> own))));
        }
        return new BuildEnvironment(
                module,
                request(module, needsHip),
                supply,
                processes,
                limit,
                cacheFolder,
                discoveryCaches,
                module.shared("discovery", Object::new));
    }

    private static Path userCache(MavenModule module) {
        return Stream.of("XDG_CACHE_HOME", "LOCALAPPDATA")
                .flatMap(name -> Values.text(module.environment().get(name)).stream())
                .map(Path::of)
                .findFirst()
                .orElse(Path.of(System.getProperty("user.home"), ".cache"))
                .resolve("rocm-bitcode");
    }

    private ToolchainRequest request(MavenModule module, boolean needsHip) {
        Map<Tool, Path> overrides = new EnumMap<>(Tool.class);
        BiConsumer<Tool, @Nullable String> override = (tool, value) -> Values.text(value)
                .map(text -> text.matches(".*[/\\\\].*") ? installed(module, text) : Path.of(text))
                .ifPresent(path -> overrides.put(tool, path));
        override.accept(Tool.CLANG, clang);
        override.accept(Tool.OPT, opt);
        override.accept(Tool.LLVM_LINK, llvmLink);
        override.accept(Tool.LLVM_DIS, llvmDis);
        override.accept(Tool.LLVM_AS, llvmAs);
        Optional<String> version = Values.text(rocmVersion);
        if (version.isPresent() && !version.get().matches("\\d+(\\.\\d+)*")) {
            throw Values.invalid("rocmVersion", version.get(), "a version such as 6.4.3.");
        }
        Requirement rocm = VersionRanges.parse("requireRocm", requireRocm);
        return new ToolchainRequest(
                Values.text(rocmPath).map(text -> installed(module, text)).orElse(null),
                ToolchainsXml.root(module, rocm)
                        .map(text -> installed(module, text))
                        .orElse(null),
                Values.text(llvmPath).map(text -> installed(module, text)).orElse(null),
                Values.text(deviceLibraryPath)
                        .map(text -> installed(module, text))
                        .orElse(null),
                overrides,
                version.orElse(null),
                rocm,
                VersionRanges.parse("requireLlvm", requireLlvm),
                needsHip,
                /* embedded= */ false,
                module.environment(),
                Path.of("/"),
                PluginDigest.of(module));
    }

    /** A toolchain's path, spelled alike in all modules so that they share one probe. */
    private static Path installed(MavenModule module, String text) {
        return module.paths().resolve(text).normalize();
    }
}
