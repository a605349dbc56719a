package dev.rocmbitcode.ship;

import dev.rocmbitcode.bundle.Manifest;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;

/**
 * Writes the two files of a {@link CMakePackage}.
 *
 * @param hostLibraries the file name of each host library, by library name
 */
record WriteCMakePackage(
        String name,
        String version,
        Destinations destinations,
        SortedMap<String, String> hostLibraries,
        @Input Path manifest,
        @Output Path config,
        @Output Path versionCheck)
        implements Task {
    @Override
    public void run(Job job) throws IOException {
        CMakePackage text =
                new CMakePackage(name, version, Json.read(manifest, Manifest.class), destinations, hostLibraries);
        Files.writeString(job.output(config), text.config());
        Files.writeString(job.output(versionCheck), text.versionCheck());
    }
}
