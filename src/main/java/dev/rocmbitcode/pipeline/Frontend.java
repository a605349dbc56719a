package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.clang.ArgumentInputs;
import dev.rocmbitcode.clang.DeviceCompile;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.headers.Depfile;
import dev.rocmbitcode.headers.HeaderDependencies;
import dev.rocmbitcode.headers.HeaderPrefix;
import dev.rocmbitcode.headers.PrefixChoice;
import dev.rocmbitcode.headers.SearchPath;
import dev.rocmbitcode.headers.SourceFiles;
import dev.rocmbitcode.library.CompileOptions;
import dev.rocmbitcode.library.Define;
import dev.rocmbitcode.library.Invocation;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.library.Platform;
import dev.rocmbitcode.toolchain.HipArgument;
import dev.rocmbitcode.toolchain.Tool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** How clang is called for one library and platform, and what it then turns out to have read. */
final class Frontend {
    private final Context context;
    private final Library library;
    private final Platform platform;

    private final List<Path> includeDirectories;
    private final SortedMap<String, Path> sources = new TreeMap<>();
    private final SourceFiles files;
    private final List<String> defines;
    private final Invocation invocation;
    private final ArgumentInputs inputs;
    private final HeaderDependencies dependencies;

    /**
     * What sources other than the library's own are compiled with besides.
     *
     * @param scopes picks the dependencies whose headers and public defines they get
     */
    record Extras(List<Path> includeDirectories, Predicate<Upstream.Scope> scopes) {}

    Frontend(Context context, Library library, Platform platform, SourceFiles files) {
        this(context, library, platform, files, new Extras(List.of(), Upstream.Scope::givesHeaders));
    }

    Frontend(Context context, Library library, Platform platform, SourceFiles files, Extras extras) {
        this.context = context;
        this.library = library;
        this.platform = platform;
        UpstreamBundles visible = context.dependencies().only(extras.scopes);
        this.files = files;
        defines = visible.defines(library, platform).stream()
                .map(Define::toString)
                .toList();
        includeDirectories = new ArrayList<>(extras.includeDirectories);
        includeDirectories.addAll(library.includeDirectories(platform.target()));
        if (stagesUnderOtherNames()) {
            includeDirectories.add(context.layout().include());
        }
        includeDirectories.addAll(visible.includeDirectories());
        invocation = library.options().invocation(platform);
        inputs = inputsOf(List.of(invocation));
        dependencies = new HeaderDependencies(inputs.commandLine(), files);
    }

    /** Otherwise the originals are used, so that diagnostics point at the file to edit. */
    private boolean stagesUnderOtherNames() {
        return library.publicHeaders().stream()
                .anyMatch(headers -> !headers.destination().isEmpty());
    }

    /** What compiles with these defines read because of their arguments. */
    ArgumentInputs inputsOf(List<Invocation> invocations) {
        return ArgumentInputs.of(
                invocations, defines, context.toolchain(), context.roots().project());
    }

    Library library() {
        return library;
    }

    Platform platform() {
        return platform;
    }

    /** The library's sources by their portable names, which is the order of linking: that shows in its bytes. */
    SortedMap<String, Path> sources() {
        if (sources.isEmpty()) {
            library.sources()
                    .units(platform.target())
                    .forEach(path -> sources.put(context.roots().name(path), path));
        }
        return sources;
    }

    ArgumentInputs inputs() {
        return inputs;
    }

    /** Each as NAME=value. */
    List<String> defines() {
        return defines;
    }

    /** The headers that each of some units should take precompiled. */
    Map<Path, HeaderPrefix> prefixes(Collection<Path> units) {
        return PrefixChoice.of(units, expectedSearchPath(), inputs.commandLine(), files);
    }

    SearchPath expectedSearchPath() {
        return ArgumentInputs.expectedSearchPath(
                invocation, includeDirectories, context.roots().project());
    }

    /** An action that runs this front end. */
    Action action(String verb, String subject) {
        return Action.named(verb + " " + subject + " " + platform)
                .reads(inputs.files())
                // What a response file holds shows only here.
                .dependsOn(invocation.stable() ? List.of() : invocation.options())
                .is(Action.Trait.DISCOVERS);
    }

    /** The command for device bitcode, but for its source and its output. */
    Command command() {
        CompileOptions options = library.options();
        Command clang = context.command(Tool.CLANG)
                .args(new DeviceCompile(
                                context.toolchain(), platform, options.standard(), options.linkDeviceLibraries())
                        .mode())
                // Optimizing here and again after linking takes longer, and makes a library larger.
                .args("-Xclang", "-disable-llvm-passes");
        return withSettings(clang).args(options.arguments());
    }

    /** Adds all that decides what the sources mean, but for the user's arguments. */
    Command withSettings(Command clang) {
        for (HipArgument argument : context.toolchain().hipArguments()) {
            Path path = argument.path();
            if (path == null) {
                clang.args(argument.text());
            } else {
                clang.path(argument.text(), path);
            }
        }
        clang.args(DeviceCompile.language(library.options().standard()));
        hidePaths(clang);
        includeDirectories.forEach(directory -> clang.path("-I", directory));
        return clang.unkeyed(clockArguments())
                .args(defines.stream().map(define -> "-D" + define).toList());
    }

    /** Keeps the checkout's and the toolchain's places out of assert messages and debug information. */
    private void hidePaths(Command clang) {
        Roots roots = context.roots();
        clang.args("-fdebug-compilation-dir=.");
        if (!HipArgument.isSystemRoot(roots.toolchain())) {
            hide(clang, roots.toolchain(), "/opt/rocm/");
        }
        if (!roots.output().startsWith(roots.project())) {
            hide(clang, roots.output(), "target/rocm-bitcode/");
        }
        hide(clang, roots.project(), "");
    }

    private static void hide(Command clang, Path root, String shown) {
        if (canHide(root)) {
            clang.absolutePath("-ffile-prefix-map=", root, File.separator + "=" + shown);
        } else {
            // The real place may reach the output, so it has to be in the key.
            clang.args("-frandom-seed=" + root);
        }
    }

    /** Clang splits a prefix map at its first equals sign. */
    static boolean canHide(Path root) {
        return !root.toString().contains("=");
    }

    /** Clang reads SOURCE_DATE_EPOCH only from LLVM 16 on. */
    List<String> clockArguments() {
        return context.timestamp()
                .map(instant -> List.of(
                        "-Wno-builtin-macro-redefined",
                        clockMacro("__DATE__", "MMM ppd yyyy", instant),
                        clockMacro("__TIME__", "HH:mm:ss", instant),
                        clockMacro("__TIMESTAMP__", "EEE MMM ppd HH:mm:ss yyyy", instant)))
                .orElse(List.of());
    }

    private static String clockMacro(String name, String pattern, Instant instant) {
        return "-D" + name + "=\""
                + DateTimeFormatter.ofPattern(pattern, Locale.US).format(instant.atOffset(ZoneOffset.UTC)) + '"';
    }

    /**
     * The same command, also listing what it reads and where it searches. From LLVM 22 on, the driver drops -MD in a
     * device-only compile.
     */
    static Command listing(Command command, Job job) {
        return command.copy()
                .args("-Xclang", "-dependency-file", "-Xclang")
                .output(job.scratch("depfile"))
                .args("-Xclang", "-MT", "-Xclang", "unit", "-Xclang", "-sys-header-deps", "-Xclang", "-v")
                .reporting(SearchPath.REPORT);
    }

    /** The files that the last {@link #listing} command has read. */
    List<Path> listed(Job job) throws IOException {
        return Depfile.parse(Files.readString(job.scratch("depfile"))).stream()
                .map(context.roots().project()::resolve)
                .toList();
    }

    /** Tells the engine all that a compile depends on, given the files that it read and what it printed. */
    void report(Job job, Path source, Collection<Path> read, String output) {
        inputs.doubt().ifPresent(job::retryNextTime);
        dependencies.report(job, source, read, output);
    }
}
