package dev.rocmbitcode.build.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.error.BuildException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Records the paths that compiler arguments may name, also inside response files and configuration files. Clang's
 * driver does not say which files it read or missed, so every word that is not an option is taken for a path.
 */
final class ArgumentFiles {
    private final Path project;
    private final InputFolders inputs;
    private final Set<Path> opened = new HashSet<>();

    ArgumentFiles(Path project, InputFolders inputs) {
        this.project = project;
        this.inputs = inputs;
    }

    void examine(List<String> words) {
        examine(words, project);
    }

    /** Clang resolves a nested file against its working folder or the file that names it, so both are recorded. */
    private void examine(List<String> words, Path beside) {
        String previous = "";
        for (String word : words) {
            String name = word.startsWith("@") ? word.substring(1) : word.substring(word.indexOf('=') + 1);
            boolean holdsArguments =
                    word.startsWith("@") || word.startsWith("--config=") || previous.equals("--config");
            if (!name.startsWith("-") && !word.startsWith("-D")) {
                for (Path file : paths(name, beside)) {
                    inputs.examine(file);
                    if (holdsArguments) {
                        open(file);
                    }
                }
            }
            previous = word;
        }
    }

    private List<Path> paths(String name, Path beside) {
        try {
            return List.of(project.resolve(name), beside.resolve(name));
        } catch (InvalidPathException noSuchFileCanExist) {
            return List.of();
        }
    }

    private void open(Path file) {
        try {
            if (Files.isRegularFile(file) && opened.add(file.toRealPath())) {
                String text = new String(Files.readAllBytes(file), UTF_8).replaceAll("(?m)^\\h*#.*", "");
                examine(Values.commandLine(file.toString(), text), file.resolveSibling(""));
            }
        } catch (IOException | BuildException unreadable) {
            // Clang reads the file next, and reports what is wrong with it.
        }
    }
}
