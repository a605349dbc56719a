package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.build.config.DefaultFolders;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.SourceReader;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.codehaus.plexus.util.SelectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * A source file of test kernels, or of a test program. The folders that it is in say how it is tested.
 *
 * @param name its path below the test source directory, with forward slashes, or the name of a {@code <program>}
 */
public record TestSource(Path directory, String name, Language language) {

    /** The folder of the test programs. {@code written} is the value of testProgramDirectory. */
    public static Path programFolder(ModuleInfo module, @Nullable String written) {
        return folder(module, "testProgramDirectory", written)
                .orElse(module.paths().resolve(DefaultFolders.TEST_PROGRAMS));
    }

    /** The sources of test programs, which are HIP, in a folder. */
    public static List<TestSource> programs(ModuleInfo module, Path directory) {
        return find(module, directory, List.of(Language.HIP));
    }

    /**
     * The test kernels. Those of a module with nothing but HIP are HIP, because its src/test/c may belong to another plugin.
     *
     * @param written the value of testSourceDirectory
     * @param used the languages of the module's libraries
     */
    public static List<TestSource> kernels(ModuleInfo module, @Nullable String written, Set<Language> used) {
        List<Language> languages =
                used.equals(Set.of(Language.HIP)) ? List.of(Language.HIP) : List.of(Language.values());
        Optional<Path> named = folder(module, "testSourceDirectory", written);
        List<TestSource> sources = new ArrayList<>();
        for (Language first : named.isEmpty()
                ? languages
                : List.of(used.contains(Language.CXX) && !used.contains(Language.HIP) ? Language.CXX : Language.HIP)) {
            sources.addAll(find(
                    module,
                    named.orElse(module.paths().resolve(first.testFolder())),
                    Stream.concat(Stream.of(first), languages.stream()).toList()));
        }
        return sources;
    }

    private static Optional<Path> folder(ModuleInfo module, String parameter, @Nullable String value) {
        Optional<Path> written = module.paths().optional(value);
        if (written.isPresent() && !Files.isDirectory(written.get())) {
            throw new BuildException("The <" + parameter + ">, " + written.get()
                    + ", does not exist. Correct it, or run the phase that generates it first.");
        }
        return written;
    }

    /** Each file is in the first of the languages that has its extension. */
    private static List<TestSource> find(ModuleInfo module, Path directory, List<Language> languages) {
        Function<String, Optional<Language>> languageOf = name ->
                languages.stream().filter(language -> language.isSource(name)).findFirst();
        return SourceReader.files(
                        module,
                        "the test sources",
                        directory,
                        List.of(),
                        List.of(),
                        name -> languageOf.apply(name).isPresent())
                .stream()
                .map(file -> Roots.below(directory, file))
                .sorted()
                .map(name ->
                        new TestSource(directory, name, languageOf.apply(name).orElseThrow()))
                .toList();
    }

    public Path file() {
        return directory.resolve(name);
    }

    /** The source's name without the extension. */
    public String stem() {
        return language.isSource(name) ? name.substring(0, name.lastIndexOf('.')) : name;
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
