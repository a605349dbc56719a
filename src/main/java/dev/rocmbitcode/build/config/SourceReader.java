package dev.rocmbitcode.build.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.HeaderSet;
import dev.rocmbitcode.model.library.HostSide;
import dev.rocmbitcode.model.library.Limit;
import dev.rocmbitcode.model.library.SourceSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a library's folders and globs into files. */
public final class SourceReader {

    private static final Pattern SOURCE = Pattern.compile("(?i).*\\.(hip|cpp|cc|cxx|cu)");

    private final String library;
    private final ProjectPaths paths;
    private final ModuleInfo module;
    private final List<String> processors;

    /** {@code processors} are the GPU processors that the toolchain knows. */
    SourceReader(String library, ModuleInfo module, List<String> processors) {
        this.library = library;
        this.paths = module.paths();
        this.module = module;
        this.processors = processors;
    }

    SourceSet sources(LibraryConfig config) {
        SourceSetElement root = new SourceSetElement();
        root.directory = config.text("sourceDirectory").orElse(DefaultFolders.SOURCES);
        if (!root.directory.equals(DefaultFolders.SOURCES) && !isFolder(paths.resolve(root.directory))) {
            throw new BuildException("sourceDirectory " + paths.resolve(root.directory)
                    + " does not exist. Correct it, or run the phase that generates it first.");
        }
        root.includes = config.elements("includes");
        root.excludes = config.elements("excludes");
        root.defines = config.elements("defines");
        root.publicDefines = config.elements("publicDefines");
        root.includeDirectories = config.elements("includeDirectories");
        root.sourceSets = config.elements("sourceSets", SourceSetElement.class);
        return read(root, null, true, 0);
    }

    private SourceSet read(SourceSetElement element, @Nullable Path parent, boolean parentEnabled, int depth) {
        Limit.NESTING.check(depth, library);
        boolean enabled = parentEnabled && (element.enabled == null || element.enabled.isOn());
        Optional<String> written = Values.text(element.directory);
        Path directory = written.map(paths::resolve).orElseGet(() -> requireNonNull(parent));
        if (parent != null && written.isPresent() && !isFolder(directory)) {
            boolean meantRelative = Files.isDirectory(parent.resolve(written.get()));
            // A missing folder matters for a disabled set too: with the wrong folder, it would not exclude its files.
            if (enabled || meantRelative) {
                throw new BuildException("The <directory> of a source set, " + directory + ", does not exist. It is"
                        + " relative to the project" + (meantRelative ? ": write " + parent.resolve(written.get()) : "")
                        + ".");
            }
        }
        List<String> includes = Values.elements(element.includes);
        if (enabled) {
            requireNamedFiles(directory, includes);
        }
        boolean hasFiles = written.isPresent() || !includes.isEmpty();
        List<String> excludes = Values.elements(element.excludes);
        List<GpuTarget> targets = enabled
                ? Values.words(element.gpuTargets).stream()
                        .map(GpuTarget::parse)
                        .toList()
                : List.of();
        for (GpuTarget target : targets) {
            if (!processors.contains(target.processor())) {
                module.notices()
                        .warnOnce("A source set of " + library + " is for " + target
                                + ", which this toolchain does not know."
                                + Spelling.hint(target.processor(), processors));
            }
        }
        if (enabled) {
            Globs.misnamed("exclude", directory, excludes).ifPresent(module.notices()::warnOnce);
        }
        Set<Path> files =
                hasFiles ? files(module, "the sources of " + library, directory, includes, excludes) : Set.of();
        Set<Path> excluded = excludes.isEmpty() || parent == null
                ? Set.of()
                : Globs.scan(directory, excludes, List.of()).stream()
                        .map(directory::resolve)
                        .collect(Collectors.toSet());
        return new SourceSet(
                enabled,
                directory,
                files,
                excluded,
                enabled ? defines(element.defines) : List.of(),
                enabled ? defines(element.publicDefines) : List.of(),
                enabled
                        ? Values.elements(element.includeDirectories).stream()
                                .map(paths::resolve)
                                .toList()
                        : List.of(),
                targets,
                requireNonNullElse(element.sourceSets, List.<SourceSetElement>of()).stream()
                        .map(child -> read(child, directory, enabled, depth + 1))
                        .toList());
    }

    private boolean isFolder(Path path) {
        return Files.isDirectory(module.inputs().examine(path));
    }

    private void requireNamedFiles(Path directory, List<String> includes) {
        Globs.withoutWildcards(includes).forEach(name -> module.inputs().examine(directory.resolve(name)));
        Globs.misnamed("include", directory, includes).ifPresent(message -> {
            throw new BuildException(message);
        });
    }

    private static List<Define> defines(@Nullable List<String> written) {
        return Values.elements(written).stream().map(Define::parse).toList();
    }

    List<Path> exportHeaders(
            LibraryConfig config, SourceSet sources, List<HeaderSet> publicHeaders, Map<String, Path> configured) {
        List<Path> folders = new ArrayList<>(List.of(paths.project(), sources.directory()));
        folders.addAll(sources.includeDirectories());
        Map<String, Path> staged = new HashMap<>(configured);
        for (HeaderSet set : publicHeaders) {
            folders.add(set.directory());
            set.files()
                    .forEach(file ->
                            staged.put(set.stagedName(file), set.directory().resolve(file)));
        }
        return config.list("exportHeaders").stream()
                .map(name -> Optional.ofNullable(staged.get(name))
                        .or(() -> Stream.concat(
                                        Stream.of(paths.resolve(name)),
                                        folders.stream().map(folder -> folder.resolve(name)))
                                .map(module.inputs()::examine)
                                .filter(Files::isRegularFile)
                                .findFirst())
                        .orElseThrow(() -> new BuildException("The export header " + name + " of " + library
                                + " is neither a" + " file in the project nor on its include path."
                                + Spelling.hint(name, staged.keySet()))))
                .distinct()
                .toList();
    }

    Optional<HostSide> hostSide(LibraryConfig config, boolean first) {
        Optional<Path> written = (first ? config : config.withoutInherited())
                .text("hostSourceDirectory")
                .map(paths::resolve);
        Path directory = written.orElseGet(() -> paths.resolve(DefaultFolders.HOST_SOURCES));
        List<Path> sources = written.isPresent() || first
                ? files(module, "the host sources of " + library, directory, List.of(), List.of()).stream()
                        .sorted()
                        .toList()
                : List.of();
        if (sources.isEmpty() && written.isPresent()) {
            throw new BuildException(
                    "hostSourceDirectory " + directory + " holds no C++ or HIP source. Correct it, or remove it.");
        }
        return Optional.of(new HostSide(
                        directory,
                        sources,
                        config.elements("hostCompilerArguments"),
                        config.elements("hostLinkerArguments")))
                .filter(side -> !sources.isEmpty());
    }

    /** The files that the includes select. With no includes, that is each C++ and HIP source. */
    public static Set<Path> files(
            ModuleInfo module, String what, Path directory, List<String> includes, List<String> excludes) {
        List<String> names = includes.isEmpty()
                ? module.inputs().scan(what, directory, List.of("**"), excludes, SOURCE.asMatchPredicate())
                : module.inputs().scan(what, directory, includes, excludes, name -> true);
        return names.stream().map(directory::resolve).collect(Collectors.toSet());
    }

    List<HeaderSet> publicHeaders(LibraryConfig config) {
        List<FileSetElement> sets = config.elements("publicHeaders", FileSetElement.class);
        return (sets.isEmpty() ? List.of(new FileSetElement()) : sets)
                .stream().map(this::headers).toList();
    }

    private HeaderSet headers(FileSetElement set) {
        Optional<Path> written = paths.optional(set.directory);
        if (written.isPresent() && !isFolder(written.get())) {
            throw new BuildException("The <directory> of public headers, " + written.get() + ", does not exist. Correct"
                    + " it, or run the phase that generates it first.");
        }
        Path directory = written.orElseGet(() -> paths.resolve(DefaultFolders.HEADERS));
        List<String> includes = Values.elements(set.includes);
        requireNamedFiles(directory, includes);
        return new HeaderSet(
                directory,
                module.inputs()
                        .scan(
                                "the public headers of " + library,
                                directory,
                                includes.isEmpty() ? List.of("**") : includes,
                                Values.elements(set.excludes),
                                name -> true),
                Values.text(set.outputDirectory).orElse(""));
    }
}
