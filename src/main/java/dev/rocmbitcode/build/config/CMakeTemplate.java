package dev.rocmbitcode.build.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.error.BuildException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a template to the bytes that CMake's {@code configure_file} gives. Its texts have one character for each byte. */
final class CMakeTemplate {
    private static final String NAME = "[-\\w/.+]";
    private static final Pattern DEFINE = Pattern.compile("#([ \\t]*)cmakedefine[ \\t]+(\\w*)");
    private static final Pattern DEFINE_01 = Pattern.compile("#([ \\t]*)cmakedefine01[ \\t]+(\\w*)");
    private static final Pattern OFF = Pattern.compile("(?s)(?i:|0|n|no|off|false|ignore)|(.*-)?NOTFOUND");
    private static final Pattern TOKEN = Pattern.compile("(?s)@(" + NAME + "+)@|\\$(" + NAME + "*)\\{|.");

    private final Path file;
    private final Function<String, Optional<String>> variables;
    private final Map<String, String> environment;
    private final boolean atOnly;
    private final boolean escapeQuotes;
    private final Set<String> unset = new LinkedHashSet<>();
    private int lineNumber;

    /** A reference that has been opened, with {@code ENV}, {@code CACHE} or nothing, and where its name starts in the result. */
    private record Reference(String domain, int start) {}

    CMakeTemplate(
            Path file,
            Function<String, Optional<String>> variables,
            Map<String, String> environment,
            boolean atOnly,
            boolean escapeQuotes) {
        this.file = file;
        this.variables = variables;
        this.environment = environment;
        this.atOnly = atOnly;
        this.escapeQuotes = escapeQuotes;
    }

    String configure() throws IOException {
        String text = Files.readString(file, ISO_8859_1);
        if (text.indexOf('\0') >= 0) {
            throw new BuildException(
                    "The template " + file + " is not text in UTF-8 or a like encoding. Save it as UTF-8.");
        }
        StringBuilder result = new StringBuilder();
        for (String line :
                text.isEmpty() ? new String[0] : text.replaceFirst("\n\\z", "").split("\n", -1)) {
            lineNumber++;
            result.append(expand(define(line.replaceFirst("\r\\z", "")))).append('\n');
        }
        return result.toString();
    }

    /** The variables that were put in the text, and had no value. */
    Set<String> unset() {
        return unset;
    }

    private String define(String line) {
        Matcher found = DEFINE.matcher(line);
        if (found.find()) {
            return isOn(found.group(2)) ? renamed(line, found, "cmakedefine") : "/* #undef " + found.group(2) + " */";
        }
        found = DEFINE_01.matcher(line);
        return found.find() ? renamed(line, found, "cmakedefine01") + (isOn(found.group(2)) ? " 1" : " 0") : line;
    }

    private static String renamed(String line, Matcher found, String directive) {
        return line.replace("#" + found.group(1) + directive, "#" + found.group(1) + "define");
    }

    private boolean isOn(String name) {
        return !name.isEmpty() && !OFF.matcher(variables.apply(name).orElse("")).matches();
    }

    private String expand(String line) {
        StringBuilder result = new StringBuilder();
        Deque<Reference> open = new ArrayDeque<>();
        for (Matcher token = TOKEN.matcher(line); token.find(); ) {
            if (token.group(1) != null) {
                result.append(value("", token.group(1)));
            } else if (token.group(2) != null && !atOnly) {
                if (!token.group(2).matches("|ENV|CACHE")) {
                    throw invalid("CMake has no " + token.group() + "...}");
                }
                open.push(new Reference(token.group(2), result.length()));
            } else if (open.isEmpty() || token.group().matches(NAME + "|[$\\\\]")) {
                result.append(token.group());
            } else if (token.group().equals("}")) {
                Reference reference = open.pop();
                result.replace(
                        reference.start(),
                        result.length(),
                        value(reference.domain(), result.substring(reference.start())));
            } else {
                throw invalid("'" + token.group() + "' cannot be in a variable's name");
            }
        }
        if (!open.isEmpty()) {
            throw invalid("a ${ is not closed");
        }
        return result.toString();
    }

    private String value(String domain, String name) {
        Optional<String> value = name.isEmpty()
                ? Optional.of("")
                : domain.equals("ENV") ? Optional.ofNullable(environment.get(name)) : variables.apply(name);
        if (value.isEmpty()) {
            unset.add(domain.equals("ENV") ? "$ENV{" + name + "}" : name);
        }
        String bytes = new String(value.orElse("").getBytes(UTF_8), ISO_8859_1);
        return escapeQuotes ? bytes.replace("\"", "\\\"") : bytes;
    }

    private BuildException invalid(String fault) {
        return new BuildException(file + ":" + lineNumber + ": " + fault
                + ". Correct it, or set <atOnly> to leave all but @NAME@ as it is.");
    }
}
