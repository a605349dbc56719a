package dev.rocmbitcode.headers;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The headers that one unit takes precompiled. With none, that is still the header that clang adds to all HIP. */
public final class Prefix {
    private static final Pattern CHANGES_ASSERT = Pattern.compile("#\\s*(define|undef)\\s+(NDEBUG|assert)\\b");

    private final List<Lead> leads;
    private final SearchPath searchPath;
    private final SourceFiles files;

    Prefix(List<Lead> leads, SearchPath searchPath, SourceFiles files) {
        this.leads = leads;
        this.searchPath = searchPath;
        this.files = files;
    }

    /** A header that includes those of ROCm and the standard library that come before any of the project's. */
    public String systemText() {
        return text(leads.stream().takeWhile(lead -> lead.kind() != Lead.Kind.PROJECT));
    }

    /** The same for a file that is no unit, and with HIP's runtime whether or not the file starts with it. */
    public static String systemTextWithHip(Path file, SearchPath searchPath, SourceFiles files) {
        String text = new Prefix(LeadWalk.of(file, searchPath, files), searchPath, files).systemText();
        String hip = "#include <hip/hip_runtime.h>\n";
        return text.contains(hip) ? text : hip + text;
    }

    /** A header that includes the rest, or empty text if there is none. */
    public String projectText() {
        return text(leads.stream().dropWhile(lead -> lead.kind() != Lead.Kind.PROJECT));
    }

    private static String text(Stream<Lead> headers) {
        return headers.map(lead -> "#include <" + lead.name() + ">\n").collect(joining());
    }

    /**
     * Whether the unit means the same with these headers first. That cannot be known until clang has said which files
     * they lead to.
     *
     * @param read the files that went into the precompiled header
     * @param arguments the compile's arguments, which may define macros
     */
    public boolean keepsMeaning(List<Path> read, List<String> arguments) {
        List<Path> own =
                read.stream().filter(file -> !searchPath.isSystem(file)).toList();
        Map<String, Path> guards = new HashMap<>();
        Set<String> macros = new HashSet<>();
        for (Lead lead : leads) {
            guards.putAll(lead.guards());
            macros.addAll(lead.macros());
            if (lead.file() != null && reachesAny(lead.file(), lead.open(), own)) {
                return false;
            }
            // This one has no guard, and its second inclusion would see what the project's headers did in between.
            if (lead.name().matches("cassert|assert\\.h")
                    && own.stream()
                            .anyMatch(file ->
                                    CHANGES_ASSERT.matcher(files.text(file)).find())) {
                return false;
            }
        }
        // These macros would be defined later than in a plain compile, so no header may care about them.
        for (Path file : read) {
            for (Map.Entry<String, Path> guard : guards.entrySet()) {
                if (hasWord(files.text(file), guard.getKey())
                        && !file.normalize().equals(guard.getValue().normalize())) {
                    return false;
                }
            }
            if (!own.contains(file) && macros.stream().anyMatch(macro -> hasWord(files.text(file), macro))) {
                return false;
            }
        }
        return guards.keySet().stream().noneMatch(guard -> arguments.stream().anyMatch(word -> word.contains(guard)));
    }

    /** Whether a header may include one of the files that include it, which a plain compile would skip. */
    private boolean reachesAny(Path header, List<Path> includers, List<Path> own) {
        Set<String> reached = new HashSet<>();
        Deque<Path> pending = new ArrayDeque<>(List.of(header));
        while (!pending.isEmpty()) {
            Mentions mentions = files.mentions(pending.pop());
            if (mentions.computedInclude() && includers.size() > 1) {
                return true;
            }
            for (Include include : mentions.includes()) {
                if (reached.add(include.fileName())) {
                    own.stream()
                            .filter(file -> isNamed(file, include.fileName()))
                            .forEach(pending::add);
                }
            }
        }
        return includers.stream().anyMatch(file -> reached.contains(String.valueOf(file.getFileName())));
    }

    private static boolean isNamed(Path file, String name) {
        return name.equals(String.valueOf(file.getFileName()));
    }

    private static boolean hasWord(String text, String word) {
        for (int at = text.indexOf(word); at >= 0 && !word.isEmpty(); at = text.indexOf(word, at + 1)) {
            if (!isWordPart(text, at - 1) && !isWordPart(text, at + word.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isWordPart(String text, int index) {
        return index >= 0 && index < text.length() && Character.isJavaIdentifierPart(text.charAt(index));
    }
}
