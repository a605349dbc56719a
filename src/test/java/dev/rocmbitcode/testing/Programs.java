package dev.rocmbitcode.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs programs for tests, without any of the plugin's code. */
public final class Programs {
    private Programs() {}

    /** A program's exit status, and all that it printed. */
    public record Outcome(int status, String output) {}

    /** The output of a program that must succeed. Lists among the words are spliced in. */
    public static String run(Path directory, Object... words) {
        Outcome outcome = attempt(directory, Map.of(), words);
        assertThat(outcome.status())
                .as("%s%n%s", Arrays.toString(words), outcome.output())
                .isZero();
        return outcome.output();
    }

    /** Configures the CMake project in a folder, for Ninja, into its folder "out". */
    public static String cmake(Path directory, Path prefix) {
        require("ninja");
        return run(directory, "cmake", "-GNinja", "-Bout", "-DCMAKE_PREFIX_PATH=" + prefix);
    }

    /** A program by its absolute path, or by its name on PATH. Without it the test is left out. */
    public static Path require(String name) {
        Optional<Path> program = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
        LeftOut.unless(program.isPresent(), "needs " + name + " on PATH");
        return program.orElseThrow();
    }

    public static Outcome attempt(Path directory, Map<String, String> environment, Object... words) {
        List<String> command = Stream.of(words)
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(Object::toString)
                .toList();
        if (!command.get(0).contains("/")) {
            require(command.get(0));
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.waitFor(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
