package dev.rocmbitcode.config;

import java.nio.file.Path;
import java.util.Map;

/**
 * The module whose configuration is being read.
 *
 * @param name what its library is called, unless that has a name of its own
 * @param buildDirectory {@code target}, unless the POM says otherwise
 * @param inputs collects the folders that the readers take files from
 */
public record ModuleInfo(
        String name,
        ProjectPaths paths,
        Path buildDirectory,
        Map<String, String> environment,
        Notices notices,
        InputFolders inputs) {}
