package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.io.Roots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the paths that users write.
 *
 * @param written the project's folder as Maven spells it
 * @param project the same folder without links, as a tool that runs in it sees it
 * @param checkout the top of the multi-module build, whose files are resolved relative to the project
 */
public record ProjectPaths(Path written, Path project, Path checkout) {

    public static ProjectPaths of(Path folder, Path checkout) throws IOException {
        return new ProjectPaths(folder, folder.toRealPath(), checkout);
    }

    public Optional<Path> optional(@Nullable String value) {
        return Values.text(value).map(this::resolve);
    }

    /** Resolves a path against the project. A path inside the checkout gets the same portable name in any checkout. */
    public Path resolve(String text) {
        // No shell expands the tilde in -Drocm.path=~/rocm.
        String expanded = text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
        Path path = written.resolve(expanded.replace('\\', '/'));
        if (path.startsWith(written)) {
            return below(Path.of(Roots.below(written, path)));
        }
        return path.startsWith(checkout) && written.startsWith(checkout) ? below(written.relativize(path)) : path;
    }

    /** Resolves and normalizes a relative path, unless a symbolic link makes {@code a/..} lead to a different file. */
    private Path below(Path relative) {
        Path asWritten = project.resolve(relative);
        Path tidy = project.resolve(relative.normalize());
        try {
            return asWritten.equals(tidy) || Files.isSameFile(asWritten, tidy) ? tidy : asWritten;
        } catch (IOException absent) {
            return tidy;
        }
    }
}
