package dev.rocmbitcode.feature.watch;

import dev.rocmbitcode.build.Build;
import dev.rocmbitcode.build.config.InputFolders;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One try at planning and building a module.
 *
 * @param succeeded whether the libraries were built
 * @param complete whether all else succeeded too, such as the tests
 * @param start when planning began
 * @param planned what planning looked at, as far as it got
 * @param build empty if planning failed or found nothing to build
 * @param outputs the output folders of this module and of those that the watch has built before it
 */
public record Attempt(
        boolean succeeded,
        boolean complete,
        Instant start,
        InputFolders planned,
        Optional<Build> build,
        List<Path> outputs) {}
