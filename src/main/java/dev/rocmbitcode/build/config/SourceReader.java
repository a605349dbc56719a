package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.HeaderSet;
import dev.rocmbitcode.model.library.HostSide;
import dev.rocmbitcode.model.library.Language;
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
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a library's folders and globs into files. */
public final class SourceReader {

    /** A folder without wildcards, and then a glob. */
    public static final Pattern GLOB = Pattern.compile("((?:[^*?]*/)?)([^/]*[*?].*)");

    private final String library;
    private final ProjectPaths paths;
    private final ModuleInfo module;
    private final List<String> processors;
    private final OptionsReader options;

    /** What a source set takes from the one above it. {@code targets} accepts those that all enclosing sets apply to. */
    private record Enclosing(
            Path directory, boolean enabled, WrittenArguments arguments, Predicate<GpuTarget> targets, int depth) {}

    /** {@code processors} are the GPU processors that the toolchain knows. */
    SourceReader(String library, ModuleInfo module, List<String> processors, OptionsReader options) {
        this.options = options;
        this.library = library;
        this.paths = module.paths();
        this.module = module;
        this.processors = processors;
    }

    SourceSet sources(LibraryConfig config) {
        SourceSetElement root = new SourceSetElement();
        Language language = new Languages(module, config).ofSources();
        root.directory = config.text("sourceDirectory").orElse(language.sourceFolder());
        if (!root.directory.equals(language.sourceFolder()) && !isFolder(paths.resolve(root.directory))) {
            throw new BuildException("sourceDirectory " + paths.resolve(root.directory)
                    + " does not exist. Correct it, or run the phase that generates it first.");
        }
        root.includes = config.elements("includes");
        root.excludes = config.elements("excludes");
        root.defines = config.elements("defines");
        root.publicDefines = config.elements("publicDefines");
        root.includeDirectories = config.elements("includeDirectories");
        root.sourceSets = config.elements("sourceSets", SourceSetElement.class);
        return read(
                root,
                new Enclosing(
                        paths.resolve(root.directory),
                        true,
                        new WrittenArguments(language, List.of()),
                        target -> true,
                        0));
    }

    private SourceSet read(SourceSetElement element, Enclosing above) {
        Limit.NESTING.check(above.depth, library);
        boolean enabled = above.enabled && element.isEnabled();
        Language language = element.language().orElse(above.arguments.language());
        boolean otherLanguage = language != above.arguments.language();
        Path directory = directory(element, above, enabled)
                .orElseGet(() -> otherLanguage && isFolder(paths.resolve(language.sourceFolder()))
                        ? paths.resolve(language.sourceFolder())
                        : above.directory);
        List<String> includes = Values.elements(element.includes);
        List<String> excludes = Values.elements(element.excludes);
        if (enabled) {
            requireNamedFiles(directory, includes);
            Globs.misnamed("exclude", directory, excludes).ifPresent(module.notices()::warnOnce);
        }
        List<GpuTarget> targets = enabled ? targets(element) : List.of();
        boolean hasFiles = Values.text(element.directory).isPresent() || !includes.isEmpty() || otherLanguage;
        Set<Path> files = hasFiles
                ? files(module, "the sources of " + library, directory, includes, excludes, language::isSource)
                : Set.of();
        Set<Path> excluded = excludes.isEmpty() || above.depth == 0
                ? Set.of()
                : Globs.scan(directory, excludes, List.of()).stream()
                        .map(directory::resolve)
                        .collect(Collectors.toSet());

        List<String> own = enabled ? Values.elements(element.compilerArguments) : List.of();
        List<String> inherited = above.arguments.words().isEmpty()
                ? List.of()
                : above.arguments.in(language).words();
        Enclosing here = new Enclosing(
                directory,
                enabled,
                new WrittenArguments(
                        language,
                        Stream.concat(inherited.stream(), own.stream()).toList()),
                above.targets.and(target -> SourceSet.selects(targets, target)),
                above.depth + 1);
        boolean hasOptions = enabled && (otherLanguage || !own.isEmpty());
        SourceSet set = new SourceSet(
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
                hasOptions ? options.ofSet(here.arguments, here.targets) : Optional.empty(),
                element.children().stream().map(child -> read(child, here)).toList());
        if (hasOptions && set.all().allMatch(each -> each.files().isEmpty())) {
            module.notices()
                    .warnOnce(
                            "A source set of " + library + " has no " + language + " file in " + directory
                                    + ", so its <language> and <compilerArguments> have no effect. Give it a <directory> or <includes>.");
        }
        return set;
    }

    /** The folder that a set names, if it does. */
    private Optional<Path> directory(SourceSetElement element, Enclosing above, boolean enabled) {
        Optional<String> written = Values.text(element.directory);
        Optional<Path> directory = written.map(paths::resolve);
        if (above.depth > 0 && directory.isPresent() && !isFolder(directory.get())) {
            Path relative = above.directory.resolve(written.orElseThrow());
            boolean meantRelative = Files.isDirectory(relative);
            // A missing folder matters for a disabled set too: with the wrong folder, it would not exclude its files.
            if (enabled || meantRelative) {
                throw new BuildException(
                        "The <directory> of a source set, " + directory.get() + ", does not exist. It is"
                                + " relative to the project" + (meantRelative ? ": write " + relative : "") + ".");
            }
        }
        return directory;
    }

    private List<GpuTarget> targets(SourceSetElement element) {
        List<GpuTarget> targets =
                Values.words(element.gpuTargets).stream().map(GpuTarget::parse).toList();
        for (GpuTarget target : targets) {
            if (!target.isAny() && !processors.contains(target.processor())) {
                module.notices()
                        .warnOnce("A source set of " + library + " is for " + target
                                + ", which this toolchain does not know."
                                + Spelling.hint(target.processor(), processors));
            }
        }
        return targets;
    }

    /** The files that {@code <prebuilt>} names for a processor. */
    List<Path> prebuilt(LibraryConfig config, String processor) {
        List<Path> files = new ArrayList<>();
        for (String written : config.elements("prebuilt")) {
            String text = written.replace("{target}", processor).replace('\\', '/');
            Matcher glob = GLOB.matcher(text);
            if (!glob.matches()) {
                files.add(paths.resolve(text));
                continue;
            }
            Path folder = paths.resolve(glob.group(1));
            List<String> names = module.inputs()
                    .scan("the prebuilt files of " + library, folder, List.of(glob.group(2)), List.of(), name -> true);
            if (names.isEmpty()) {
                throw new BuildException("'" + text + "' in <prebuilt> matches no file in " + folder
                        + ". Correct it, or run the phase that generates them first.");
            }
            names.forEach(name -> files.add(folder.resolve(name)));
        }
        return files;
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
                ? files(
                                module,
                                "the host sources of " + library,
                                directory,
                                List.of(),
                                List.of(),
                                Language.HIP::isSource)
                        .stream()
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

    /** The files that the includes select. With no includes, that is each one whose name passes a test. */
    public static Set<Path> files(
            ModuleInfo module,
            String what,
            Path directory,
            List<String> includes,
            List<String> excludes,
            Predicate<String> byDefault) {
        List<String> names = includes.isEmpty()
                ? module.inputs().scan(what, directory, List.of("**"), excludes, byDefault)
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
