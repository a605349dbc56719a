package dev.rocmbitcode.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Walks and deletes folder trees. A folder that does not exist counts as empty. */
final class Folder {
    private Folder() {}

    static List<Path> filesEndingIn(String suffix, Path folder) throws IOException {
        return deepestFirst(folder).stream()
                .filter(path -> path.toString().endsWith(suffix))
                .sorted()
                .toList();
    }

    static void delete(Path folder) throws IOException {
        for (Path path : deepestFirst(folder)) {
            Files.delete(path);
        }
    }

    private static List<Path> deepestFirst(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
