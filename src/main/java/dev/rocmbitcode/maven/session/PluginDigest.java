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

/** Tells builds of this plugin apart. Its code decides results too, and a snapshot keeps its version as that changes. */
public final class PluginDigest {
    private PluginDigest() {}

    /** That of the running plugin, which is worked out once in a Maven run. */
    public static String of(MavenModule module) {
        PluginDescriptor plugin = module.execution().getMojoDescriptor().getPluginDescriptor();
        return module.<Map<Path, String>>shared("plugin digests", ConcurrentHashMap::new)
                .computeIfAbsent(plugin.getPluginArtifact().getFile().toPath(), code -> of(plugin.getVersion(), code));
    }

    /** The code is a jar, or a folder of classes where the plugin comes from the same reactor or from an IDE. */
    static String of(String version, Path code) {
        // It only tells snapshots apart, and SHA-256 would take a new JVM much longer.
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
