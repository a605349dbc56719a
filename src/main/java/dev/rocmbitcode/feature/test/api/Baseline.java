package dev.rocmbitcode.feature.test.api;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Unkeyed;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.bundle.ManifestReader;
import dev.rocmbitcode.model.bundle.Structures;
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
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** An earlier release: a bundle, an output folder, or only a manifest. */
public record Baseline(Path file, Manifest manifest, Optional<Structures> layouts) {
    /** The file that a user's path stands for. {@code parameter} names the setting in messages. */
    public static Path locate(Path given, String parameter) {
        Path file = Files.isDirectory(given) ? given.resolve(Manifest.FILE_NAME) : given;
        if (!Files.isRegularFile(file)) {
            throw new BuildException("The baseline " + file + " does not exist." + forms(parameter));
        }
        return file;
    }

    private static String forms(String parameter) {
        return " Set <" + parameter
                + "> to a bundle's jar, an output folder such as target/rocm-bitcode, a manifest.json, "
                + (parameter.equals(ApiCheck.PARAMETER) ? "a .bc file, " : "")
                + "groupId:artifactId:version, or a version of this module.";
    }

    /** Reads a manifest, or an archive that holds one. */
    public static Baseline read(Path file, String parameter) throws IOException {
        byte[] manifest = entry(file, Manifest.FILE_NAME)
                .orElseThrow(() -> new BuildException(
                        "The baseline " + file + " holds no manifest that can be read." + forms(parameter)));
        String owner = "the baseline " + file;
        try {
            return new Baseline(
                    file,
                    ManifestReader.read(manifest, owner),
                    entry(file, Structures.FILE_NAME).flatMap(json -> Structures.read(json, owner)));
        } catch (BuildException e) {
            throw new BuildException(e.getMessage() + forms(parameter), e);
        }
    }

    /** A baseline as a task's setting. It is no input, because Maven may have fetched it a moment ago, which the engine would take for an edit. */
    public record Pinned(
            @Unkeyed("The digest stands for it") Path file, String digest) {
        public static Pinned of(Path file) throws IOException {
            return new Pinned(
                    file,
                    Sha256.of(file)
                            + (isManifest(file)
                                    ? entry(file, Structures.FILE_NAME)
                                            .map(Sha256::of)
                                            .orElse("")
                                    : ""));
        }
    }

    private static boolean isManifest(Path file) {
        return file.toString().endsWith(".json");
    }

    /** One of a baseline's files, by its path from the manifest, unless that is missing or cannot be unpacked. */
    public static Optional<byte[]> entry(Path file, String name) throws IOException {
        try {
            if (isManifest(file)) {
                return Optional.of(
                        Files.readAllBytes(name.equals(Manifest.FILE_NAME) ? file : file.resolveSibling(name)));
            }
            try (FileSystem archive = FileSystems.newFileSystem(file)) {
                return Optional.of(Files.readAllBytes(archive.getPath(name)));
            }
        } catch (ZipException | ProviderNotFoundException | NoSuchFileException e) {
            return Optional.empty();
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

    /** A library's files for all targets. */
    public List<Manifest.Bitcode> files(String library) {
        return manifest.libraries().stream()
                .filter(entry -> entry.name().equals(library))
                .flatMap(entry -> entry.files().stream())
                .toList();
    }

    private List<Manifest.Bitcode> files(String library, GpuTarget target) {
        List<Manifest.Bitcode> all = files(library);
        return Stream.of(target, target.withoutFeatures())
                .map(wanted -> all.stream()
                        .filter(file -> wanted.covers(GpuTarget.parse(file.target())))
                        .toList())
                .filter(files -> !files.isEmpty())
                .findFirst()
                .orElse(all);
    }
}
