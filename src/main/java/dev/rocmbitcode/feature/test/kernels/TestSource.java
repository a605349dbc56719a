package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.ProjectPaths;
import dev.rocmbitcode.build.config.SourceReader;
import dev.rocmbitcode.model.library.Library;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.codehaus.plexus.util.SelectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * A source file of test kernels, or of a test program. The folders that it is in say how it is tested.
 *
 * @param name its path below the test source directory, with forward slashes
 */
public record TestSource(Path directory, String name) {

    /** The sources in the folder that a parameter names, or else in the default one. */
    public static List<TestSource> find(ModuleInfo module, String parameter, @Nullable String value, String unset) {
        ProjectPaths paths = module.paths();
        Optional<Path> written = paths.optional(value);
        if (written.isPresent() && !Files.isDirectory(written.get())) {
            throw new BuildException("The <" + parameter + ">, " + written.get()
                    + ", does not exist. Correct it, or run the phase that generates it first.");
        }
        Path directory = written.orElseGet(() -> paths.resolve(unset));
        return SourceReader.files(module, "the test sources", directory, List.of(), List.of()).stream()
                .map(file -> new TestSource(directory, Roots.below(directory, file)))
                .sorted(Comparator.comparing(TestSource::name))
                .toList();
    }

    public Path file() {
        return directory.resolve(name);
    }

    /** The source's name without the extension. */
    public String stem() {
        return name.substring(0, name.lastIndexOf('.'));
    }

    /** Whether a name or glob matches its path or its file's name, with or without the extension. */
    public boolean matches(String pattern) {
        return Stream.of(name, stem())
                .flatMap(path -> Stream.of(path, path.substring(path.lastIndexOf('/') + 1)))
                .anyMatch(text -> SelectorUtils.match(pattern.replace('\\', '/'), text, false));
    }

    /** The tier that one of the source's folders is named after, or else the standard tier. */
    public Tier tier() {
        return namedByFolder(List.of(Tier.values()), Tier::toString).orElse(Tier.STANDARD);
    }

    /** The library that one of the source's folders is named after, if any. */
    public Optional<Library> owner(List<Library> libraries) {
        return namedByFolder(libraries, Library::name);
    }

    /**
     * The candidate that one of the source's folders is named after. If there are several, the innermost folder wins.
     */
    private <T> Optional<T> namedByFolder(List<T> candidates, Function<T, String> naming) {
        List<String> parts = List.of(name.split("/", -1));
        return parts.subList(0, parts.size() - 1).stream()
                .flatMap(folder ->
                        candidates.stream().filter(each -> naming.apply(each).equals(folder)))
                .reduce((outer, inner) -> inner);
    }
}
