package dev.rocmbitcode.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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

    public static Outcome attempt(Path directory, Map<String, String> environment, Object... words) {
        List<String> command = Stream.of(words)
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(Object::toString)
                .toList();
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
