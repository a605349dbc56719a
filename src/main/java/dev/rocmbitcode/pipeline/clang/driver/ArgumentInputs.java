package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.io.Locations;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.pipeline.clang.headers.CommandLine;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a compile reads because of its arguments.
 *
 * @param files the files that options name, such as a profile or more bitcode, which no depfile lists
 * @param doubt the reason, if any, why the compile may read files that cannot be tracked
 */
public record ArgumentInputs(List<Path> files, CommandLine commandLine, Optional<String> doubt) {
    /**
     * Options whose values are not input files to track: they steer the preprocessor, whose reads clang reports itself,
     * or they only supply a name.
     */
    static final Pattern PREPROCESSOR = Pattern.compile("-[DUI]|-i(nclude|macros|quote|system|dirafter|sysroot|prefix)"
            + "|-iwith(prefix|prefixbefore|sysroot)|-(cxx|c|internal|internal-externc)-isystem|--embed-dir|-resource-dir"
            + "|-f\\w+-prefix-map|-f\\w+-compilation-dir|-main-file-name|-cuid|-o|-x|-fcuda-include-gpubinary");

    /** Options that make clang read files that cannot be tracked, or load a plugin. */
    private static final Pattern OPAQUE = Pattern.compile("@.*|-load|-(add-)?plugin|-fpass-plugin|-i?vfsoverlay"
            + "|-include-pch|-chain-include|-remap-file|-working-directory|-fms-compatibility|-fheader-search"
            + "|-fmodules|-fmodule-(map-)?file|-fprebuilt-module-path|-F.*|-iframework.*");

    /**
     * Analyzes the invocations. {@code defines} are the NAME=value macros that the plugin adds, which the invocations
     * lack because they were not passed to the driver.
     */
    public static ArgumentInputs of(
            List<Invocation> invocations, List<String> defines, Toolchain toolchain, Path project) {
        Set<Path> files = new LinkedHashSet<>();
        List<String> doubts = new ArrayList<>();
        Set<String> forced = new LinkedHashSet<>();
        List<String> macros = new ArrayList<>(defines);
        Set<Path> embedFolders = new LinkedHashSet<>();
        Set<Path> trusted = new LinkedHashSet<>(toolchain.systemIncludes());
        for (Invocation invocation : invocations) {
            for (Invocation.Option option : invocation.options()) {
                if (OPAQUE.matcher(option.name()).matches() || option.value().startsWith("@")) {
                    doubts.add("nothing says which files clang reads for " + option);
                }
                if (!option.value().isEmpty()
                        && !PREPROCESSOR.matcher(option.name()).matches()) {
                    files.addAll(namedBy(option.value(), project, File::isFile));
                    if (option.value().contains("/")
                            && !namedBy(option.value(), project, File::isDirectory)
                                    .isEmpty()) {
                        doubts.add("nothing says which files clang reads in the folder of " + option);
                    }
                }
            }
            forced.addAll(invocation.values("-include"));
            forced.addAll(invocation.values("-imacros"));
            if (invocation.has("-finclude-default-header")) {
                forced.add(
                        invocation.has("-fdeclare-opencl-builtins")
                                ? CommandLine.OPENCL_TYPES
                                : CommandLine.OPENCL_FUNCTIONS);
            }
            macros.addAll(invocation.values("-D"));
            embedFolders.addAll(folders(invocation, "--embed-dir", project));
            trusted.addAll(builtInFolders(invocation));
            // Spack and Nix keep each of ROCm's libraries in a prefix of its own.
            for (Path folder : folders(invocation, "-isystem", project)) {
                SearchPath.ROCM_FOLDERS.forEach(name -> trusted.add(folder.resolve(name)));
            }
        }
        Optional.ofNullable(toolchain.deviceLibraries())
                .ifPresent(folder -> files.removeIf(file -> file.startsWith(folder)));
        return new ArgumentInputs(
                List.copyOf(files),
                new CommandLine(project, List.copyOf(forced), macros, List.copyOf(embedFolders), List.copyOf(trusted)),
                doubts.stream().findFirst());
    }

    /**
     * The files or folders that an argument names, as a whole or in part, as in
     * {@code -Wl,--version-script=exports.map}.
     */
    public static List<Path> namedBy(String word, Path project, Predicate<File> kind) {
        Set<String> names = new LinkedHashSet<>(List.of(word, word.substring(word.indexOf('=') + 1)));
        names.addAll(List.of(word.split("[=,]", -1)));
        List<Path> found = new ArrayList<>();
        for (String name : names) {
            File file = new File(name).isAbsolute() ? new File(name) : new File(project.toFile(), name);
            if (!name.isEmpty() && kind.test(file)) {
                found.add(file.toPath());
            }
        }
        return found;
    }

    static List<Path> builtInFolders(Invocation invocation) {
        return Stream.of("-internal-isystem", "-internal-externc-isystem")
                .flatMap(option -> invocation.values(option).stream())
                .map(Path::of)
                .toList();
    }

    /** The folders that are searched before any of the system's, as far as the options show. */
    public static SearchPath expectedSearchPath(Invocation invocation, List<Path> configured, Path project) {
        Locations locations = new Locations();
        Set<Path> seen = new HashSet<>();
        // Clang searches each folder once. A folder given both with -I and as a system folder counts as a system
        // folder.
        Stream.of("-isystem", "-idirafter", "-cxx-isystem", "-internal-isystem", "-internal-externc-isystem")
                .flatMap(option -> folders(invocation, option, project).stream())
                .forEach(folder -> seen.add(locations.folder(folder)));
        List<Path> own = invocation.values("-I").stream()
                .flatMap(name -> name.equals(DeviceCompile.INCLUDE_DIRECTORIES)
                        ? configured.stream()
                        : Stream.of(SearchPath.resolve(project, name)))
                .filter(folder -> seen.add(locations.folder(folder)))
                .toList();
        return new SearchPath(folders(invocation, "-iquote", project), own, List.of());
    }

    private static List<Path> folders(Invocation invocation, String option, Path project) {
        return invocation.values(option).stream()
                .map(name -> SearchPath.resolve(project, name))
                .toList();
    }
}
