package dev.rocmbitcode.build;

import dev.rocmbitcode.build.config.LibraryConfig;
import dev.rocmbitcode.build.config.ModuleInfo;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a module asks to have built.
 *
 * @param output the folder that everything is written to
 * @param onlyTests whether the module has test programs and no library, so that {@code libraries} only has their settings
 * @param skipWithoutTargets whether a library that has no GPU target is skipped instead of failing the build
 * @param launcher a command such as ccache to put before the compiler
 * @param timestamp the build's fixed time, if it has one
 * @param start when the goal began. Outputs made from a file that changed after this are not cached
 */
public record BuildRequest(
        ModuleInfo module,
        Path output,
        List<LibraryConfig> libraries,
        boolean onlyTests,
        boolean skipWithoutTargets,
        List<String> launcher,
        Optional<Instant> timestamp,
        Caches caches,
        Instant start) {}
