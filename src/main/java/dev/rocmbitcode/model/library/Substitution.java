package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A replacement in text IR.
 *
 * @param pattern a Java regular expression
 * @param with what each match becomes, with {@code $1} for a group
 * @param optional whether it may match nothing
 */
public record Substitution(String pattern, String with, boolean optional) {

    public Substitution {
        if (with.replace("\\\\", "").matches("(?s).*\\\\\\d.*")) {
            throw new BuildException("The replacement '" + with
                    + "' refers to a group as sed does. Write $1 for \\1, and \\\\ for a backslash.");
        }
        try {
            // The empty alternative makes it match, so that the group references are checked too.
            String unused =
                    Pattern.compile("|" + Pattern.compile(pattern)).matcher("").replaceFirst(with);
        } catch (PatternSyntaxException e) {
            throw new BuildException(
                    "The replacement pattern '" + pattern + "' is not a Java regular expression: " + e.getDescription()
                            + ". Put a backslash before characters that stand for themselves.",
                    e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BuildException(
                    "The replacement '" + with + "' for '" + pattern + "' is invalid: " + e.getMessage()
                            + ". Write $1 for a group, \\$ for a dollar sign and \\\\ for a backslash.",
                    e);
        }
    }
}
