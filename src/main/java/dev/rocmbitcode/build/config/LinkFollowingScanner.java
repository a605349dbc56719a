package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Locations;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.codehaus.plexus.util.DirectoryScanner;

/** Maven's directory scanner, which follows symbolic links, changed to fail on a link loop that the globs reach. */
final class LinkFollowingScanner extends DirectoryScanner {

    /** The real paths of the folders that the scan is inside. */
    private final Deque<Path> entered = new ArrayDeque<>();

    private final Consumer<Path> entering;

    LinkFollowingScanner(Consumer<Path> entering) {
        this.entering = entering;
    }

    @Override
    protected void scandir(File folder, String prefix, boolean fast) {
        try {
            Path real = folder.toPath().toRealPath();
            int rounds = Collections.frequency(entered, real);
            if (rounds > 0 && isExcluded(prefix.substring(0, prefix.length() - 1))) {
                return;
            }
            // One round is allowed: with a link named wave to its own folder, a glob can find the headers as wave/*.h.
            if (rounds > 1) {
                throw loop(lastLink(folder.toPath()));
            }
            entering.accept(folder.toPath());
            for (String name : Objects.requireNonNullElse(folder.list(), new String[0])) {
                File entry = new File(folder, name);
                // A link may never lead to a file, like the one that "ln -s a.h include/a.h" makes.
                if (!entry.exists()
                        && isSought(prefix + name)
                        && new Locations().entriesRead(entry.toPath()).size() == Locations.MOST_LINKS) {
                    throw loop(entry.toPath());
                }
            }
            entered.push(real);
            super.scandir(folder, prefix, fast);
            entered.pop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isSought(String name) {
        return isIncluded(name) && !isExcluded(name);
    }

    private static Path lastLink(Path folder) throws IOException {
        for (Path path = folder; path.getParent() != null; path = path.getParent()) {
            if (Files.isSymbolicLink(path)) {
                return path.getParent().toRealPath().resolve(path.getFileName());
            }
        }
        return folder;
    }

    private BuildException loop(Path link) {
        return new BuildException("The symbolic link " + link + " makes a loop, so the files in " + getBasedir()
                + " cannot be listed. Remove the link, or leave it out where the folder has <excludes>.");
    }
}
