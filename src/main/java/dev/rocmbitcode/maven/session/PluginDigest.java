package dev.rocmbitcode.maven.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/**
 * Identifies a build of this plugin, for cache keys. Its code affects results, and a snapshot's version stays the same
 * when that code changes.
 */
public final class PluginDigest {
    private PluginDigest() {}

    /** The digest of the running plugin, computed once per Maven run. */
    public static String of(MavenModule module) {
        PluginDescriptor plugin = module.execution().getMojoDescriptor().getPluginDescriptor();
        return module.<Map<Path, String>>shared("plugin digests", ConcurrentHashMap::new)
                .computeIfAbsent(plugin.getPluginArtifact().getFile().toPath(), code -> of(plugin.getVersion(), code));
    }

    /** The digest of a jar, or of a folder of classes if the plugin comes from the same reactor or from an IDE. */
    static String of(String version, Path code) {
        // CRC32 is enough to tell snapshots apart, and SHA-256 would be much slower in a cold JVM.
        CRC32 checksum = new CRC32();
        long size = 0;
        try {
            Path real = code.toRealPath();
            for (Path file : files(real)) {
                byte[] bytes = Files.readAllBytes(file);
                checksum.update(real.relativize(file).toString().getBytes(UTF_8));
                checksum.update(bytes);
                size += bytes.length;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return version + " " + size + " " + checksum.getValue();
    }

    private static List<Path> files(Path code) throws IOException {
        if (!Files.isDirectory(code)) {
            return List.of(code);
        }
        try (Stream<Path> all = Files.walk(code)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
