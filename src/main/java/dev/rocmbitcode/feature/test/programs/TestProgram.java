package dev.rocmbitcode.feature.test.programs;

import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.ModuleInfo;
import dev.rocmbitcode.feature.test.kernels.OwnSettings;
import dev.rocmbitcode.feature.test.kernels.TestSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program to build and run: a file in the folder of the test programs, or a {@code <program>}.
 *
 * @param test its name, from which its tier and its library follow
 */
public record TestProgram(TestSource test, List<TestSource> sources, OwnSettings settings, Running running) {

    /**
     * How a program is run and judged. An empty pattern is none.
     *
     * @param milliseconds its time limit, or 0 for the build's
     */
    record Running(List<String> arguments, String passPattern, String failPattern, long milliseconds) {
        static final Running PLAIN = new Running(List.of(), "", "", 0);
    }

    /** The declared programs, and one for each other source in the folder. */
    public static List<TestProgram> all(
            ModuleInfo module, @Nullable String testProgramDirectory, List<ProgramElement> elements) {
        Path folder = TestSource.programFolder(module, testProgramDirectory);
        List<TestProgram> programs = new ArrayList<>();
        elements.forEach(element -> programs.add(element.read(module, folder)));
        Set<Path> taken = programs.stream()
                .flatMap(program -> program.sources.stream())
                .map(TestSource::file)
                .collect(toSet());
        TestSource.programs(module, folder).stream()
                .filter(source -> !taken.contains(source.file()))
                .forEach(source ->
                        programs.add(new TestProgram(source, List.of(source), OwnSettings.NONE, Running.PLAIN)));
        Map<String, String> files = new HashMap<>();
        for (TestProgram program : programs) {
            String other = files.put(program.fileName().toLowerCase(Locale.ROOT), program.test.name());
            if (other != null && !elements.isEmpty()) {
                throw new BuildException("The test programs '" + other + "' and '" + program.test.name()
                        + "' would be the same file. Give each <program> its own <name>.");
            }
        }
        return programs;
    }

    String fileName() {
        return test.name().replace('.', '_');
    }
}
