package dev.rocmbitcode.headers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads sources and headers for one build, each at most once for each purpose. */
public final class SourceFiles {
    private final Map<Path, Mentions> mentions = new ConcurrentHashMap<>();
    private final Map<Path, Preamble> preambles = new ConcurrentHashMap<>();
    private final Map<Path, String> texts = new ConcurrentHashMap<>();
    private final Map<Path, Boolean> present = new ConcurrentHashMap<>();

    Mentions mentions(Path file) {
        return mentions.computeIfAbsent(file, key -> Mentions.in(read(key)));
    }

    Preamble preamble(Path file) {
        return preambles.computeIfAbsent(file, key -> Preamble.of(read(key)));
    }

    String text(Path file) {
        return texts.computeIfAbsent(file, SourceFiles::read);
    }

    boolean exists(Path path) {
        return present.computeIfAbsent(path, key -> key.toFile().exists());
    }

    /** A file that cannot be read says nothing here; the compiler or the engine reports it. */
    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }
}
