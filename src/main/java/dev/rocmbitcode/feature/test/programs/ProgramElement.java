package dev.rocmbitcode.feature.test.programs;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.CompoundElement;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.build.config.SourceReader;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.test.kernels.OwnSettings;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.FileNames;
import dev.rocmbitcode.model.library.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code <program>}. */
public final class ProgramElement extends CompoundElement {
    private @Nullable String name;

    private @Nullable List<String> sources;

    private @Nullable List<String> arguments;

    private @Nullable List<String> defines;

    private @Nullable List<String> includeDirectories;

    private @Nullable String passPattern;

    private @Nullable String failPattern;

    private @Nullable String timeout;

    /** {@code folder} is that of the test programs. */
    TestProgram read(ModuleInfo module, Path folder) {
        String own = Values.text(name)
                .orElseThrow(
                        () -> new BuildException("A <program> has no <name>. Give it one, such as <name>sort</name>."))
                .replace('\\', '/');
        Stream.of(own.split("/", -1)).forEach(part -> FileNames.requireSimple("The name of a <program>", part));
        return new TestProgram(
                new TestSource(folder, own, Language.HIP),
                files(module, folder, own).stream()
                        .map(file -> new TestSource(
                                requireNonNull(file.getParent()), String.valueOf(file.getFileName()), Language.HIP))
                        .toList(),
                new OwnSettings(
                        own.replace('/', '.'),
                        Values.elements(defines).stream().map(Define::parse).toList(),
                        Values.elements(includeDirectories).stream()
                                .map(module.paths()::resolve)
                                .toList(),
                        List.of()),
                new TestProgram.Running(
                        arguments(own),
                        pattern("passPattern", passPattern, own),
                        pattern("failPattern", failPattern, own),
                        Values.duration("the timeout of the program " + own, timeout, Duration.ZERO)
                                .toMillis()));
    }

    /** An empty one counts, as those after it would else change places. */
    private List<String> arguments(String own) {
        List<String> all = new ArrayList<>();
        for (String argument : arguments == null ? List.<String>of() : arguments) {
            all.add(argument == null ? "" : argument);
        }
        if (all.stream().anyMatch(argument -> argument.matches("--gtest_brief(=[^0fF].*)?"))) {
            throw new BuildException("The program " + own
                    + " has --gtest_brief, which hides its cases from the report. Remove that argument.");
        }
        return all;
    }

    private List<Path> files(ModuleInfo module, Path folder, String own) {
        Set<Path> files = new LinkedHashSet<>();
        for (String written : Values.list(sources)) {
            String text = written.replace('\\', '/');
            List<Path> found = find(module, module.paths().project(), text);
            found = found.isEmpty() ? find(module, folder, text) : found;
            if (found.isEmpty()) {
                throw new BuildException(
                        "'" + written + "' in the <sources> of the program " + own + " is no HIP or C++ source in "
                                + module.paths().project() + " or in " + folder + ". Name a file, a folder or a glob.");
            }
            files.addAll(found);
        }
        if (files.isEmpty()) {
            TestSource.programs(module, folder).stream()
                    .filter(source -> source.name().equals(own)
                            || source.stem().equals(own)
                            || source.name().startsWith(own + "/"))
                    .forEach(source -> files.add(source.file()));
        }
        if (files.isEmpty()) {
            throw new BuildException("The program " + own + " has no <sources>, and " + folder
                    + " has no source or folder of that name. Add <sources>, or correct its <name>.");
        }
        return List.copyOf(files);
    }

    private static List<Path> find(ModuleInfo module, Path base, String text) {
        Matcher glob = SourceReader.GLOB.matcher(text);
        Path start = module.inputs()
                .examine(module.paths()
                        .resolve(base.resolve(glob.matches() ? glob.group(1) : text)
                                .toString()));
        Collection<Path> files = Files.isDirectory(start)
                ? SourceReader.files(
                        module,
                        "the test sources",
                        start,
                        glob.matches() ? List.of(glob.group(2)) : List.of(),
                        List.of(),
                        name -> Language.HIP.isSource(name) || Language.C.isSource(name))
                : Files.isRegularFile(start) ? List.of(start) : List.of();
        files.stream()
                .filter(file -> Language.C.isSource(file.toString()))
                .sorted()
                .forEach(
                        file -> module.notices()
                                .warnOnce(
                                        file
                                                + " is C, and is left out of its <program>. Include it in a C++ source, or name a library with it in <testLinkerArguments>."));
        return files.stream()
                .filter(file -> Language.HIP.isSource(file.toString()))
                .sorted()
                .toList();
    }

    private static String pattern(String parameter, @Nullable String written, String program) {
        try {
            return Pattern.compile(Values.text(written).orElse("")).pattern();
        } catch (PatternSyntaxException e) {
            throw new BuildException(
                    "The <" + parameter + "> of the program " + program + " is no Java regular expression: "
                            + e.getDescription() + " in '" + written
                            + "'. Put a \\ before a character that stands for itself.",
                    e);
        }
    }
}
