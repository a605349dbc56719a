package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps the names and paths that users give inside the folders that they are meant for. */
public final class FileNames {
    private static final Pattern SIMPLE = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.+-]{0,199}");

    private FileNames() {}

    /** Checks a name that becomes part of a file's name. */
    public static void requireSimple(String what, String name) {
        if (!SIMPLE.matcher(name).matches()) {
            throw new BuildException(what + " '" + name + "' cannot name a file. Use up to 200 letters, digits and"
                    + " _ . + -, starting with a letter, a digit or _.");
        }
    }

    /** Checks a path that must stay below some folder, and gives it with forward slashes and no empty or "." parts. */
    public static String requireInside(String what, String path) {
        String slashed = path.replace('\\', '/');
        List<String> parts = Arrays.stream(slashed.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        if (slashed.startsWith("/") || slashed.matches("[A-Za-z]:.*") || parts.contains("..")) {
            throw new BuildException(
                    what + " '" + path + "' leads outside its folder. Give a relative path without '..'.");
        }
        return String.join("/", parts);
    }
}
