package dev.rocmbitcode.llvm.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.rocmbitcode.base.io.Stamp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.maven.artifact.versioning.ComparableVersion;

/** Looks at files for discovery, and records each query, so that a cached discovery can be checked again. */
final class RecordingFileSystem {
    private final Map<String, String> queries = new ConcurrentHashMap<>();
    private final List<Path> searchPath = new ArrayList<>();

    RecordingFileSystem(ToolchainRequest request) {
        for (String entry : request.variable("PATH").orElse("").split(File.pathSeparator, -1)) {
            if (new File(entry).isAbsolute()) {
                searchPath.add(Path.of(entry));
            }
        }
    }

    boolean isFile(Path path) {
        return !watch(path).isEmpty() && Files.isRegularFile(path);
    }

    boolean isDirectory(Path path) {
        return !note("?" + path).isEmpty();
    }

    /** The entries of a folder whose names match, in alphabetical order. */
    List<Path> list(Path folder, String pattern) {
        watch(folder);
        return Arrays.stream(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(Pattern.compile(pattern).asMatchPredicate())
                .sorted()
                .map(folder::resolve)
                .toList();
    }

    /** Like {@link #list}, for names that hold a version, with the highest version first. */
    List<Path> newestFirst(Path folder, String pattern) {
        return list(folder, pattern).stream()
                .sorted(Comparator.comparing((Path entry) -> new ComparableVersion(String.valueOf(entry.getFileName())))
                        .reversed())
                .toList();
    }

    /** A file's text, or nothing if it cannot be read. */
    String read(Path file) {
        try {
            return isFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException unreadable) {
            return "";
        }
    }

    Optional<Path> program(Path folder, String name) {
        Path file = folder.resolve(File.separatorChar == '\\' && !name.endsWith(".exe") ? name + ".exe" : name);
        return isFile(file) ? Optional.of(file) : Optional.empty();
    }

    /** Each program of that name on PATH, in order. */
    List<Path> onPath(String name) {
        return searchPath.stream()
                .flatMap(folder -> program(folder, name).stream())
                .toList();
    }

    /** The programs on PATH whose names match, folder by folder. */
    List<Path> matchingOnPath(String pattern) {
        return searchPath.stream()
                .flatMap(folder -> newestFirst(folder, pattern).stream())
                .toList();
    }

    /** A program that is given by its path, or by its bare name. */
    Optional<Path> locate(Path given) {
        Path folder = given.getParent();
        String name = String.valueOf(given.getFileName());
        return folder == null ? onPath(name).stream().findFirst() : program(folder.toAbsolutePath(), name);
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path;
        }
    }

    /** Records a file's or folder's stamp, so that a change to it invalidates the cached discovery. */
    String watch(Path path) {
        return note("=" + path);
    }

    private String note(String query) {
        return queries.computeIfAbsent(query, RecordingFileSystem::answer);
    }

    Map<String, String> queries() {
        return queries;
    }

    /** The queries that {@link #watch} would record for some files. */
    static Map<String, String> stamps(Collection<Path> files) {
        return files.stream()
                .map(file -> "=" + file)
                .distinct()
                .collect(toMap(query -> query, RecordingFileSystem::answer));
    }

    /** Whether recorded queries still give the same results. */
    static boolean isUnchanged(Map<String, String> recorded) {
        for (Map.Entry<String, String> query : recorded.entrySet()) {
            if (!answer(query.getKey()).equals(query.getValue())) {
                return false;
            }
        }
        return true;
    }

    private static String answer(String query) {
        File file = new File(query.substring(1));
        if (query.startsWith("?")) {
            return file.isDirectory() ? "folder" : "";
        }
        return file.exists() ? Stamp.of(file.toPath()).map(Stamp::token).orElse("") : "";
    }
}
