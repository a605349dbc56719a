package dev.rocmbitcode.base.io;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Explains why a tool did not find a file that the same command finds in the user's shell: a search path in the
 * environment, which the tools do not inherit, leads to it.
 */
record IgnoredVariables(Map<String, String> environment) {
    /**
     * A kind of file that tools search for.
     *
     * @param missing matches a tool's complaint, with the name as group 1
     * @param files the file names that such a name stands for, with %s in its place
     */
    private record Search(Pattern missing, List<String> files, List<String> variables, String remedy) {}

    private static final String LINKER_ARGUMENTS = " in <testLinkerArguments> or <hostLinkerArguments>";

    private static final List<Search> SEARCHES = List.of(
            new Search(
                    Pattern.compile("'([^'\n]+)' file not found"),
                    List.of("%s"),
                    List.of("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"),
                    "Add that folder to <includeDirectories>"),
            new Search(
                    Pattern.compile(
                            "(?:cannot find|unable to find library|cannot open) (?:linker script )?(?:-l:?)?([^\\s:]+)"),
                    List.of("lib%s.so", "lib%s.a", "%s"),
                    List.of("LIBRARY_PATH"),
                    "Give that folder with -L" + LINKER_ARGUMENTS),
            new Search(
                    Pattern.compile("(?<!\\S)(\\S+)(?:, needed by .* not found|: cannot open shared object file)"),
                    List.of("%s"),
                    List.of("LD_RUN_PATH"),
                    "Give that folder with -Wl,-rpath" + LINKER_ARGUMENTS));

    /** A line for each missing file that a variable would have found, each after a line break. */
    String hints(String output, Path directory) {
        List<String> hints = new ArrayList<>();
        for (Search search : SEARCHES) {
            for (String variable : search.variables()) {
                String value = environment.getOrDefault(variable, "");
                if (!value.isEmpty()) {
                    search.missing()
                            .matcher(output)
                            .results()
                            .flatMap(match -> search.files().stream().map(file -> file.replace("%s", match.group(1))))
                            .distinct()
                            .forEach(name -> folders(value, directory)
                                    .filter(folder -> new File(folder, name).isFile())
                                    .findFirst()
                                    .ifPresent(folder -> hints.add("\nHint: " + name + " is in " + folder + ", which $"
                                            + variable + " names. The build ignores that variable. " + search.remedy()
                                            + ".")));
                }
            }
        }
        return String.join("", hints);
    }

    /** An empty entry stands for the working folder. */
    private static Stream<File> folders(String value, Path directory) {
        return Stream.of(value.split(File.pathSeparator, -1))
                .map(name -> new File(name).isAbsolute() ? new File(name) : new File(directory.toFile(), name));
    }
}
