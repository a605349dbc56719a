package dev.rocmbitcode.pipeline.clang;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.llvm.toolchain.HipArgument;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.SourceGroup;
import dev.rocmbitcode.pipeline.clang.driver.ArgumentInputs;
import dev.rocmbitcode.pipeline.clang.driver.DeviceCompile;
import dev.rocmbitcode.pipeline.clang.headers.CommandLine;
import dev.rocmbitcode.pipeline.clang.headers.HeaderDependencies;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How clang's front end is called for a group of sources, on one platform. */
public final class Frontend {
    private static final Pattern HEADER = Pattern.compile("(?i).*\\.(h|hh|hpp|hxx|cuh|inl|inc)");

    private final Context context;
    private final Library library;
    private final Platform platform;

    private final SourceGroup group;
    private final String groupName;
    private final DeviceCompile compile;
    private final List<Path> includeDirectories;
    private final SortedMap<String, Path> sources = new TreeMap<>();

    private final List<String> defines;
    private final Invocation invocation;
    private final CommandLine commandLine;
    private final CompileInputs inputs;

    /**
     * Additional settings for sources that are not the library's own, such as test kernels.
     *
     * @param scopes picks the dependencies whose headers and public defines those sources get
     */
    public record Extras(List<Path> includeDirectories, Predicate<Upstream.Scope> scopes) {
        public static final Extras NONE = new Extras(List.of(), Upstream.Scope::givesHeaders);
    }

    /** One for each group of a library's sources. The first has the library's own options. */
    public static List<Frontend> all(
            Context context, Library library, Platform platform, SourceFiles files, Extras extras) {
        List<Frontend> all = new ArrayList<>();
        for (SourceGroup group : library.groups(platform.target())) {
            all.add(new Frontend(
                    context, library, platform, group, all.isEmpty() ? "" : String.valueOf(all.size()), files, extras));
        }
        return all;
    }

    /** For code that calls a library. It has no sources of its own. */
    public static Frontend consumer(
            Context context, Library library, Language language, Platform platform, SourceFiles files, Extras extras) {
        return new Frontend(
                context,
                library,
                platform,
                new SourceGroup(library.optionsFor(language, platform), Set.of()),
                "",
                files,
                extras);
    }

    private Frontend(
            Context context,
            Library library,
            Platform platform,
            SourceGroup group,
            String groupName,
            SourceFiles files,
            Extras extras) {
        this.group = group;
        this.groupName = groupName;
        compile = new DeviceCompile(
                context.toolchain(),
                platform,
                group.options().language(),
                group.options().standard());
        this.context = context;
        this.library = library;
        this.platform = platform;
        UpstreamBundles visible = context.dependencies().only(extras.scopes);

        defines = visible.defines(library, platform).stream()
                .map(Define::toString)
                .toList();
        includeDirectories = new ArrayList<>(extras.includeDirectories);
        includeDirectories.addAll(library.includeDirectories(platform.target()));
        if (stagesUnderOtherNames()) {
            includeDirectories.add(context.layout().include());
        }
        includeDirectories.addAll(visible.includeDirectories());
        invocation = group.options().invocation(platform);
        ArgumentInputs named = ArgumentInputs.of(
                List.of(invocation),
                defines,
                context.toolchain(),
                context.roots().project());
        commandLine = named.commandLine();
        inputs = new CompileInputs(
                named.files(),
                invocation.stable() ? List.of() : invocation.options(),
                named.doubt(),
                new HeaderDependencies(commandLine, files));
    }

    /**
     * Whether some public headers are generated, or staged under another path, so that the staging folder must be searched. Otherwise
     * only the originals are used, so that diagnostics point at the file to edit.
     */
    private boolean stagesUnderOtherNames() {
        return !library.configuredHeaders().isEmpty()
                || library.publicHeaders().stream()
                        .anyMatch(headers -> !headers.destination().isEmpty());
    }

    public Library library() {
        return library;
    }

    public CompileOptions options() {
        return group.options();
    }

    /** Tells it from the other front ends of its library and platform. */
    public String group() {
        return groupName;
    }

    public Platform platform() {
        return platform;
    }

    /**
     * Its sources, sorted by portable name. They are linked in this order, which affects the output's bytes.
     */
    public SortedMap<String, Path> sources() {
        if (sources.isEmpty()) {
            group.files().forEach(path -> sources.put(context.roots().name(path), path));
        }
        return sources;
    }

    public CompileInputs inputs() {
        return inputs;
    }

    public CommandLine commandLine() {
        return commandLine;
    }

    /** The defines, each as NAME=value. */
    public List<String> defines() {
        return defines;
    }

    public SearchPath expectedSearchPath() {
        return ArgumentInputs.expectedSearchPath(
                invocation, includeDirectories, context.roots().project());
    }

    /** The command that compiles to device bitcode, without its source and its output. Only HIP gets the device libraries here; other languages get them when the library is linked. */
    public Command command() {
        return command(options().language() == Language.HIP && options().linkDeviceLibraries());
    }

    /** The same command with or without the device libraries, whatever the library's setting. */
    public Command command(boolean linkDeviceLibraries) {
        Command clang = context.tools()
                .command(Tool.CLANG)
                .args(compile.mode(linkDeviceLibraries))
                // Optimizing here and again after linking takes longer, and makes a library larger.
                .args("-Xclang", "-disable-llvm-passes");
        return withSettings(clang, linkDeviceLibraries)
                .args(options().arguments())
                .args(context.twin().arguments());
    }

    /** The command for only the host's side of a source, without the kind of output, the source and the output. */
    public Command hostPass() {
        return withSettings(context.tools()
                        .command(Tool.CLANG)
                        .args(
                                "-x",
                                "hip",
                                "--cuda-host-only",
                                "--offload-arch=" + platform.target(),
                                "-Qunused-arguments"))
                .args(options().arguments());
    }

    /**
     * Adds the settings that affect what a source means, such as include directories and defines. The user's compiler
     * arguments are not added.
     */
    public Command withSettings(Command start) {
        return withSettings(start, false);
    }

    private Command withSettings(Command start, boolean linkDeviceLibraries) {
        Command clang = start;
        for (HipArgument argument : compile.locations(linkDeviceLibraries)) {
            Path path = argument.path();
            clang = path == null ? clang.args(argument.text()) : clang.path(argument.text(), path);
        }
        clang = hidingPaths(clang.args(compile.dialect()));
        for (Path directory : includeDirectories) {
            clang = clang.path("-I", directory);
        }
        return clang.unkeyed(clockArguments())
                .args(defines.stream().map(define -> "-D" + define).toList());
    }

    /** The arguments that are specific to one source, which is given by its portable name. */
    public List<String> sourceArguments(String name) {
        List<String> arguments = new ArrayList<>(idArguments(library.name() + "/" + name));
        if (HEADER.matcher(name).matches()) {
            arguments.add("-Wno-pragma-once-outside-header");
        }
        return arguments;
    }

    /** The {@link #unitId}, in a language that has one. */
    public List<String> idArguments(String id) {
        return options().language() == Language.HIP ? unitId(id) : List.of();
    }

    /**
     * Sets the ID after which clang names a translation unit's static device variables. The default depends on the
     * folder. Some drivers drop the option, and the others put their own after -Xclang's, so it is given both ways.
     */
    public static List<String> unitId(String id) {
        return List.of(
                "--start-no-unused-arguments", "-cuid=" + id, "--end-no-unused-arguments", "-Xclang", "-cuid=" + id);
    }

    /** Keeps the absolute paths of the checkout and the toolchain out of assert messages and debug information. */
    private Command hidingPaths(Command start) {
        Roots roots = context.roots();
        boolean ownRoot = !context.toolchain().isDistribution();
        // An unpacked toolchain's files get the names that they had where it was packed, and that stays out of the key.
        List<String> packed = roots.mirror().stream()
                .map(mirror -> "-ffile-prefix-map=" + mirror.folder() + "/=/")
                .toList();
        Command clang = start.args("-fdebug-compilation-dir=.").unkeyed(packed);
        if (ownRoot) {
            clang = hiding(clang, roots.toolchain(), "/opt/rocm/");
        }
        if (!roots.output().startsWith(roots.project())) {
            clang = hiding(clang, roots.output(), "target/rocm-bitcode/");
        }
        clang = hiding(clang, roots.project(), "");
        // The last map that fits wins.
        return packed.isEmpty() || !roots.toolchain().startsWith(roots.project())
                ? clang
                : clang.unkeyed(packed)
                        .unkeyed(
                                ownRoot
                                        ? List.of("-ffile-prefix-map=" + roots.toolchain() + "/=/opt/rocm/")
                                        : List.of());
    }

    /**
     * Maps a folder to a fixed name. A folder that cannot be mapped may appear in the output, so its path is passed as
     * a random seed instead, which puts it in the cache key.
     */
    private static Command hiding(Command clang, Path root, String shown) {
        return canHide(root)
                ? clang.absolutePath("-ffile-prefix-map=", root, File.separator + "=" + shown)
                : clang.args("-frandom-seed=" + root);
    }

    /** Whether -ffile-prefix-map can map a folder. Clang splits that option's value at the first equals sign. */
    public static boolean canHide(Path root) {
        return !root.toString().contains("=");
    }

    /**
     * Defines the date and time macros from the build's fixed time. Clang reads SOURCE_DATE_EPOCH only from LLVM 16 on.
     */
    public List<String> clockArguments() {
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
}
