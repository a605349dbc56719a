package dev.rocmbitcode.mojo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.Define;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.HeaderSet;
import dev.rocmbitcode.library.Limit;
import dev.rocmbitcode.library.SourceSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a library's folders and globs into files. */
final class SourceReader {
    static final String DEFAULT_DIRECTORY = "src/main/hip";

    private static final Pattern SOURCE = Pattern.compile("(?i).*\\.(hip|cpp|cc|cxx|cu)");

    private final String library;
    private final ProjectPaths paths;
    private final Expressions expressions;

    SourceReader(String library, ProjectPaths paths, Expressions expressions) {
        this.library = library;
        this.paths = paths;
        this.expressions = expressions;
    }

    SourceSet sources(Inherited config) {
        SourceSetElement root = new SourceSetElement();
        root.directory =
                Values.text(config.text(element -> element.sourceDirectory)).orElse(DEFAULT_DIRECTORY);
        root.includes = config.texts(element -> element.includes);
        root.excludes = config.texts(element -> element.excludes);
        root.defines = config.texts(element -> element.defines);
        root.includeDirectories = config.texts(element -> element.includeDirectories);
        root.sourceSets = config.elements(element -> element.sourceSets);
        return read(root, null, true, 0);
    }

    private SourceSet read(SourceSetElement element, @Nullable Path parent, boolean parentEnabled, int depth) {
        Limit.NESTING.check(depth, library);
        boolean enabled =
                parentEnabled && (element.enabled == null || expressions.isEnabled(element.enabled.getValue()));
        Optional<String> written = Values.text(element.directory);
        Path directory = written.map(paths::resolve).orElseGet(() -> requireNonNull(parent));
        if (parent != null && written.isPresent() && !Files.isDirectory(directory)) {
            boolean meantRelative = Files.isDirectory(parent.resolve(written.get()));
            // A disabled set with a wrong folder would leave its files to be compiled.
            if (enabled || meantRelative) {
                throw new BuildException("The <directory> of a source set, " + directory + ", does not exist. It is"
                        + " relative to the project" + (meantRelative ? ": write " + parent.resolve(written.get()) : "")
                        + ".");
            }
        }
        List<String> includes = Values.elements(element.includes);
        if (enabled) {
            Globs.requireNamedFiles(directory, includes);
        }
        boolean hasFiles = written.isPresent() || !includes.isEmpty();
        List<String> excludes = Values.elements(element.excludes);
        Set<Path> files = hasFiles ? files(directory, includes, excludes) : Set.of();
        Set<Path> excluded =
                new HashSet<>(excludes.isEmpty() || parent == null ? Set.of() : files(directory, excludes, List.of()));
        return new SourceSet(
                enabled,
                directory,
                files,
                excluded,
                enabled
                        ? Values.elements(element.defines).stream()
                                .map(Define::parse)
                                .toList()
                        : List.of(),
                enabled
                        ? Values.elements(element.includeDirectories).stream()
                                .map(paths::resolve)
                                .toList()
                        : List.of(),
                enabled
                        ? Values.words(element.gpuTargets).stream()
                                .map(GpuTarget::parse)
                                .toList()
                        : List.of(),
                requireNonNullElse(element.sourceSets, List.<SourceSetElement>of()).stream()
                        .map(child -> read(child, directory, enabled, depth + 1))
                        .toList());
    }

    /** What the includes select; without any, each C++ and HIP source. */
    static Set<Path> files(Path directory, List<String> includes, List<String> excludes) {
        return Globs.scan(directory, includes.isEmpty() ? List.of("**") : includes, excludes).stream()
                .filter(name -> !includes.isEmpty() || SOURCE.matcher(name).matches())
                .map(directory::resolve)
                .collect(Collectors.toSet());
    }

    List<HeaderSet> publicHeaders(Inherited config) {
        List<FileSetElement> sets = config.elements(element -> element.publicHeaders);
        return (sets.isEmpty() ? List.of(new FileSetElement()) : sets)
                .stream().map(this::headers).toList();
    }

    private HeaderSet headers(FileSetElement set) {
        Optional<Path> written = paths.optional(set.directory);
        if (written.isPresent() && !Files.isDirectory(written.get())) {
            throw new BuildException("The <directory> of public headers, " + written.get() + ", does not exist. Correct"
                    + " it, or run the phase that generates it first.");
        }
        Path directory = written.orElseGet(() -> paths.resolve("src/main/include"));
        List<String> includes = Values.elements(set.includes);
        Globs.requireNamedFiles(directory, includes);
        return new HeaderSet(
                directory,
                Globs.scan(directory, includes.isEmpty() ? List.of("**") : includes, Values.elements(set.excludes)),
                Values.text(set.outputDirectory).orElse(""));
    }
}
