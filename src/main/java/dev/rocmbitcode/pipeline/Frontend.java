package dev.rocmbitcode.pipeline;

import dev.rocmbitcode.bundle.Upstream;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.headers.Depfile;
import dev.rocmbitcode.headers.HeaderDependencies;
import dev.rocmbitcode.headers.SearchPath;
import dev.rocmbitcode.headers.SourceFiles;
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
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** How clang is called for one library and platform, and what it then turns out to have read. */
final class Frontend {
    private final Context context;
    private final Library library;
    private final Platform platform;
    private final List<String> definesAndArguments = new ArrayList<>();
    private final List<Path> includeDirectories;
    private final SortedMap<String, Path> sources = new TreeMap<>();
    private final List<Path> namedFiles;
    private final SearchPath searchPath;
    private final HeaderDependencies dependencies;

    /**
     * What sources other than the library's own are compiled with besides.
     *
     * @param scopes picks the dependencies whose headers and public defines they get
     */
    record Extras(List<Path> includeDirectories, List<String> arguments, Predicate<Upstream.Scope> scopes) {}

    Frontend(Context context, Library library, Platform platform, SourceFiles files) {
        this(context, library, platform, files, new Extras(List.of(), List.of(), Upstream.Scope::givesHeaders));
    }

    Frontend(Context context, Library library, Platform platform, SourceFiles files, Extras extras) {
        this.context = context;
        this.library = library;
        this.platform = platform;
        Dependencies visible = context.dependencies().only(extras.scopes);
        visible.defines(library, platform).forEach(define -> definesAndArguments.add("-D" + define));
        List<String> arguments = new ArrayList<>(library.options().arguments());
        arguments.addAll(extras.arguments);
        definesAndArguments.addAll(arguments);
        includeDirectories = new ArrayList<>(extras.includeDirectories);
        includeDirectories.addAll(library.includeDirectories(platform.target()));
        if (stagesUnderOtherNames()) {
            includeDirectories.add(context.layout().include());
        }
        includeDirectories.addAll(visible.includeDirectories());
        Path project = context.roots().project();
        namedFiles = namedFiles(arguments, project);
        searchPath = SearchPath.of(includeDirectories, context.toolchain().systemIncludes(), arguments, project);
        dependencies = new HeaderDependencies(searchPath, files, definesAndArguments);
    }

    /** Otherwise the originals are used, so that diagnostics point at the file to edit. */
    private boolean stagesUnderOtherNames() {
        return library.publicHeaders().stream()
                .anyMatch(headers -> !headers.destination().isEmpty());
    }

    /** Files that arguments name, such as a profile or more bitcode, which no depfile lists. */
    static List<Path> namedFiles(List<String> arguments, Path project) {
        return arguments.stream()
                .map(argument -> argument.substring(argument.indexOf('=') + 1))
                .map(name -> new File(name).isAbsolute() ? new File(name) : new File(project.toFile(), name))
                .filter(File::isFile)
                .map(File::toPath)
                .toList();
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

    List<Path> namedFiles() {
        return namedFiles;
    }

    SearchPath searchPath() {
        return searchPath;
    }

    List<String> definesAndArguments() {
        return definesAndArguments;
    }

    /** An action that runs this front end. */
    Action action(String verb, String subject) {
        return Action.named(verb + " " + subject + " " + platform)
                .reads(namedFiles)
                .is(Action.Trait.DISCOVERS);
    }

    /** The command for device bitcode, but for its source and its output. */
    Command command() {
        Command clang = context.command(Tool.CLANG)
                .args("-x", "hip", "--cuda-device-only", "--offload-arch=" + platform.target())
                .args("-mcode-object-version=" + platform.abi(), "-emit-llvm", "--no-gpu-bundle-output", "-c")
                // Optimizing here and again after linking takes longer, and makes a library larger.
                .args("-Xclang", "-disable-llvm-passes")
                .args(library.options().linkDeviceLibraries() ? List.of() : List.of("-nogpulib"));
        return withSettings(clang);
    }

    /** Adds all that decides what the sources mean. */
    Command withSettings(Command clang) {
        for (HipArgument argument : context.toolchain().hipArguments()) {
            Path path = argument.path();
            if (path == null) {
                clang.args(argument.text());
            } else {
                clang.path(argument.text(), path);
            }
        }
        // Without -fgpu-rdc, clang drops every device function that no kernel calls.
        clang.args(
                "-fgpu-rdc",
                "-std=" + library.options().standard(),
                "-" + library.options().optimization());
        hidePaths(clang);
        includeDirectories.forEach(directory -> clang.path("-I", directory));
        return clang.unkeyed(clockArguments()).args(definesAndArguments);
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

    /** The same command, also listing what it reads. From LLVM 22 on, the driver drops -MD in a device-only compile. */
    static Command listing(Command command, Job job) {
        return command.copy()
                .args("-Xclang", "-dependency-file", "-Xclang")
                .output(job.scratch("depfile"))
                .args("-Xclang", "-MT", "-Xclang", "unit", "-Xclang", "-sys-header-deps");
    }

    /** Tells the engine what a {@link #listing} command depended on, and gives the files that it read. */
    List<Path> report(Job job, Path source) throws IOException {
        List<Path> read = Depfile.parse(Files.readString(job.scratch("depfile"))).stream()
                .map(context.roots().project()::resolve)
                .toList();
        dependencies.report(job, source, read);
        return read;
    }
}
