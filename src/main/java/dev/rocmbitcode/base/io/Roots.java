package dev.rocmbitcode.base.io;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The folders that paths are named against, so that an action has the same key in any checkout. Paths are never
 * normalized: {@code link/..} is not {@code .} to the tools that are given it.
 *
 * @param project where tools run
 * @param mirror where the toolchain has been unpacked, if it was packed on another machine
 */
public record Roots(Path project, Path output, Path toolchain, Optional<Mirror> mirror) {
    private static final String OUTPUT = "<output>/";
    private static final String TOOLCHAIN = "<toolchain>/";

    private static final String MIRROR = "<mirror>/";
    private static final String THIS_MACHINE = "<here>";

    /**
     * A folder with copies of another machine's files. Its system headers keep the names that they have there, so that both machines share a cache.
     *
     * @param systemIncludes the folders of those headers, as the other machine spells them
     */
    public record Mirror(Path folder, List<Path> systemIncludes) {
        boolean standsFor(Path original) {
            return systemIncludes.stream().anyMatch(original::startsWith);
        }
    }

    public Roots(Path project, Path output, Path toolchain) {
        this(project, output, toolchain, Optional.empty());
    }

    /** The portable name of a path, which does not depend on where the root folders are. */
    public String name(Path path) {
        if (isMirrored(path)) {
            String rest = below(mirror.orElseThrow().folder, path);
            return path.startsWith(toolchain)
                    ? TOOLCHAIN + below(toolchain, path)
                    : (isHidden(Path.of("/" + rest)) ? "/" : MIRROR) + rest;
        }
        if (path.startsWith(project)) {
            return below(project, path);
        }
        if (path.startsWith(output)) {
            return OUTPUT + below(output, path);
        }
        return path.startsWith(toolchain)
                ? TOOLCHAIN + below(toolchain, path)
                : (isHidden(path) ? THIS_MACHINE : "") + path;
    }

    private boolean isMirrored(Path path) {
        return mirror.isPresent() && path.startsWith(mirror.get().folder);
    }

    /** Whether the mirror's copy has taken the name of this path. */
    private boolean isHidden(Path path) {
        return mirror.isPresent() && mirror.get().standsFor(path);
    }

    public Path resolve(String name) {
        if (name.startsWith(THIS_MACHINE)) {
            return Path.of(name.substring(THIS_MACHINE.length()));
        }
        if (mirror.isPresent() && (name.startsWith(MIRROR) || (name.startsWith("/") && isHidden(Path.of(name))))) {
            return mirror.get().folder.resolve(name.substring(name.indexOf('/') + 1));
        }
        if (name.startsWith(OUTPUT)) {
            return output.resolve(name.substring(OUTPUT.length()));
        }
        return name.startsWith(TOOLCHAIN)
                ? toolchain.resolve(name.substring(TOOLCHAIN.length()))
                : project.resolve(name);
    }

    /** A path as a tool is given it: relative where possible, and never mistaken for an option or a response file. */
    public String argument(Path path) {
        if (!path.startsWith(project) || isMirrored(path)) {
            return path.toString();
        }
        String relative = below(project, path);
        if (relative.isEmpty()) {
            return ".";
        }
        return relative.startsWith("-") || relative.startsWith("@") ? "./" + relative : relative;
    }

    /** The rest of a path that starts with a folder, with forward slashes. */
    public static String below(Path folder, Path path) {
        String rest = path.toString().substring(folder.toString().length()).replace(File.separatorChar, '/');
        return rest.startsWith("/") ? rest.substring(1) : rest;
    }
}
