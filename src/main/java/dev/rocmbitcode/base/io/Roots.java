package dev.rocmbitcode.base.io;

import java.io.File;
import java.nio.file.Path;

/**
 * The folders that paths are named against, so that an action has the same key in any checkout. Paths are never
 * normalized: {@code link/..} is not {@code .} to the tools that are given it.
 *
 * @param project where tools run
 */
public record Roots(Path project, Path output, Path toolchain) {
    private static final String OUTPUT = "<output>/";
    private static final String TOOLCHAIN = "<toolchain>/";

    /** The portable name of a path, which does not depend on where the root folders are. */
    public String name(Path path) {
        if (path.startsWith(project)) {
            return below(project, path);
        }
        if (path.startsWith(output)) {
            return OUTPUT + below(output, path);
        }
        return path.startsWith(toolchain) ? TOOLCHAIN + below(toolchain, path) : path.toString();
    }

    public Path resolve(String name) {
        if (name.startsWith(OUTPUT)) {
            return output.resolve(name.substring(OUTPUT.length()));
        }
        return name.startsWith(TOOLCHAIN)
                ? toolchain.resolve(name.substring(TOOLCHAIN.length()))
                : project.resolve(name);
    }

    /** A path as a tool is given it: relative where possible, and never mistaken for an option or a response file. */
    public String argument(Path path) {
        if (!path.startsWith(project)) {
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
