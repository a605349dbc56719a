package dev.rocmbitcode.feature.test.api;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.ManifestReader;
import dev.rocmbitcode.model.library.GpuTarget;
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
import java.util.stream.Stream;
import java.util.zip.ZipException;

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
                return of(file, file);
            }
            try (FileSystem archive = FileSystems.newFileSystem(file)) {
                return of(file, archive.getPath(Manifest.FILE_NAME));
            }
        } catch (ZipException | ProviderNotFoundException | NoSuchFileException e) {
            throw new BuildException("The API baseline " + file + " holds no manifest that can be read." + FORMS, e);
        }
    }

    private static Baseline of(Path file, Path manifest) throws IOException {
        try {
            return new Baseline(ManifestReader.read(Files.readAllBytes(manifest), "the API baseline " + file));
        } catch (BuildException e) {
            throw new BuildException(e.getMessage() + FORMS, e);
        }
    }

    public List<String> libraries() {
        return manifest.libraries().stream().map(Manifest.Entry::name).toList();
    }

    /**
     * The signature of each export of a library. For a processor that the baseline lacks, only the exports that are the
     * same on all of its processors.
     */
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
