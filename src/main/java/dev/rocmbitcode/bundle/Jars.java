package dev.rocmbitcode.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes jars whose bytes depend on their content and one given time alone. */
public final class Jars {
    /** The earliest time that every zip reader accepts in every time zone. */
    private static final Instant EARLIEST = Instant.parse("1980-02-01T00:00:00Z");

    private Jars() {}

    public static void write(Path jar, SortedMap<String, Path> entries, Optional<Instant> time) throws IOException {
        LocalDateTime stamp =
                LocalDateTime.ofInstant(time.filter(EARLIEST::isBefore).orElse(EARLIEST), ZoneOffset.UTC);
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            start(out, "META-INF/MANIFEST.MF", stamp);
            out.write("Manifest-Version: 1.0\r\n\r\n".getBytes(UTF_8));
            for (Map.Entry<String, Path> entry : entries.entrySet()) {
                start(out, entry.getKey(), stamp);
                Files.copy(entry.getValue(), out);
            }
        }
    }

    private static void start(ZipOutputStream out, String name, LocalDateTime stamp) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(stamp);
        out.putNextEntry(entry);
    }
}
