package dev.rocmbitcode.verify;

import com.google.gson.JsonParseException;
import dev.rocmbitcode.bundle.Json;
import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.library.GpuTarget;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The API of an earlier release, as its manifest gives it. */
public final class Baseline {
    private static final String FORMS =
            " Set <apiBaseline> to a manifest.json, to a folder or jar with one at its root," + " or to a .bc file.";

    private final Manifest manifest;

    private Baseline(Manifest manifest) {
        this.manifest = manifest;
    }

    /** The file that a user's path stands for. */
    public static Path locate(Path given) {
        Path file = Files.isDirectory(given) ? given.resolve(Manifest.FILE_NAME) : given;
        if (!Files.isRegularFile(file)) {
            throw new BuildException("The API baseline " + file + " does not exist." + FORMS);
        }
        return file;
    }

    /** Reads a manifest, or an archive that holds one. */
    public static Baseline read(Path file) throws IOException {
        try {
            if (file.toString().endsWith(".json")) {
                return of(file, Json.read(file, Manifest.class));
            }
            try (FileSystem archive = FileSystems.newFileSystem(file)) {
                return of(file, Json.read(archive.getPath(Manifest.FILE_NAME), Manifest.class));
            }
        } catch (JsonParseException | ZipException | ProviderNotFoundException | NoSuchFileException e) {
            throw new BuildException("The API baseline " + file + " holds no manifest that can be read." + FORMS, e);
        }
    }

    /** Gson leaves null whatever a file lacks. */
    private static Baseline of(Path file, @Nullable Manifest manifest) {
        if (manifest != null && manifest.formatVersion() > Manifest.FORMAT_VERSION) {
            throw new BuildException("The API baseline " + file + " has format version " + manifest.formatVersion()
                    + ", which is newer than this plugin. Use a newer plugin, or the release's .bc file.");
        }
        if (manifest == null || !isFilled(manifest.libraries(), Baseline::isWhole)) {
            throw new BuildException("The API baseline " + file + " lists no libraries with their signatures." + FORMS);
        }
        return new Baseline(manifest);
    }

    private static boolean isWhole(Manifest.Entry library) {
        return library.name() != null
                && isFilled(library.files(), file -> file.target() != null && file.signatures() != null);
    }

    private static <T> boolean isFilled(@Nullable List<T> list, Predicate<T> whole) {
        return list != null && !list.isEmpty() && list.stream().allMatch(item -> item != null && whole.test(item));
    }

    public List<String> libraries() {
        return manifest.libraries().stream().map(Manifest.Entry::name).toList();
    }

    /** The signature of each export of a library. For a processor that is new, those that all the others agreed on. */
    public Map<String, String> exports(String library, GpuTarget target) {
        List<Manifest.Bitcode> files = files(library, target);
        Map<String, String> exports = new TreeMap<>();
        files.forEach(file -> exports.putAll(file.signatures()));
        files.forEach(file -> exports.entrySet().retainAll(file.signatures().entrySet()));
        return exports;
    }

    private List<Manifest.Bitcode> files(String library, GpuTarget target) {
        List<Manifest.Bitcode> all = manifest.libraries().stream()
                .filter(entry -> entry.name().equals(library))
                .flatMap(entry -> entry.files().stream())
                .toList();
        return Stream.of(target, target.withoutFeatures())
                .map(wanted -> all.stream()
                        .filter(file -> wanted.covers(GpuTarget.parse(file.target())))
                        .toList())
                .filter(files -> !files.isEmpty())
                .findFirst()
                .orElse(all);
    }
}
