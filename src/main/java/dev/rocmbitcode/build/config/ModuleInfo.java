package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The module whose configuration is being read.
 *
 * @param name what its library is called, unless that has a name of its own
 * @param buildDirectory {@code target}, unless the POM says otherwise
 * @param properties gives the value of a property, or of {@code project.version} and its like
 * @param inputs collects the folders that the readers take files from
 */
public record ModuleInfo(
        String name,
        ProjectPaths paths,
        Path buildDirectory,
        Map<String, String> environment,
        Function<String, Optional<String>> properties,
        Notices notices,
        InputFolders inputs) {

    /** A program that is given by its path, or by its name on PATH. Links are kept, since a virtual environment is made of them. */
    public Path program(String what, String text) {
        boolean isPath = text.matches(".*[/\\\\].*");
        return (isPath
                        ? Stream.of(paths.resolve(text))
                        : Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                                .map(folder -> paths.project().resolve(folder).resolve(text)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new BuildException(
                        what + ", " + (isPath ? paths.resolve(text) + ", is not a program" : text + ", is not on PATH")
                                + ". Install it, or give its path."));
    }
}
