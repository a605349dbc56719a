package dev.rocmbitcode.feature.ship;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.state.DiscoveredInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;
import java.util.SortedMap;
import org.codehaus.plexus.archiver.ArchiverException;
import org.codehaus.plexus.archiver.jar.JarArchiver;

/**
 * Writes a jar whose bytes depend on nothing but its files, whether each can be run, and one given time.
 *
 * @param entries the files, by their names in the jar
 */
public record WriteJar(
        @Input SortedMap<String, Path> entries,
        Optional<Instant> time,
        @Output Path jar) implements Task {
    /** The earliest time that every zip reader accepts in every time zone. */
    private static final Instant EARLIEST = Instant.parse("1980-02-01T00:00:00Z");

    private static final int PLAIN = 0644;
    private static final int EXECUTABLE = 0755;

    @Override
    public void run(Job job) throws IOException {
        write(entries, time, job.output(jar));
        job.discovered(entries.values().stream()
                .map(file -> new DiscoveredInput(DiscoveredInput.Kind.MODE, file))
                .toList());
    }

    /** Writes such a jar outside a build's graph. */
    public static void write(SortedMap<String, Path> entries, Optional<Instant> time, Path jar) throws IOException {
        JarArchiver archiver = new JarArchiver();
        archiver.setDestFile(jar.toFile());
        archiver.setMinimalDefaultManifest(true);
        archiver.setDirectoryMode(EXECUTABLE);
        archiver.configureReproducibleBuild(
                FileTime.from(time.filter(EARLIEST::isBefore).orElse(EARLIEST)));
        try {
            entries.forEach((name, file) ->
                    archiver.addFile(file.toFile(), name, Files.isExecutable(file) ? EXECUTABLE : PLAIN));
            archiver.createArchive();
        } catch (ArchiverException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
