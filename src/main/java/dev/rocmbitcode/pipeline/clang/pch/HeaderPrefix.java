package dev.rocmbitcode.pipeline.clang.pch;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.pipeline.clang.headers.CommandLine;
import dev.rocmbitcode.pipeline.clang.headers.Include;
import dev.rocmbitcode.pipeline.clang.headers.IncludeScan;
import dev.rocmbitcode.pipeline.clang.headers.PrecompileHazards;
import dev.rocmbitcode.pipeline.clang.headers.SearchPath;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The leading includes that one translation unit gets from a precompiled header. An empty prefix still stands for
 * the header that clang adds to every unit of HIP or OpenCL.
 */
public final class HeaderPrefix {
    private static final Pattern CHANGES_ASSERT = Pattern.compile("#\\s*(define|undef)\\s+(NDEBUG|assert)\\b");

    private final List<LeadingInclude> leadingIncludes;
    private final SearchPath searchPath;
    private final CommandLine commandLine;
    private final SourceFiles files;

    HeaderPrefix(
            List<LeadingInclude> leadingIncludes, SearchPath searchPath, CommandLine commandLine, SourceFiles files) {
        this.leadingIncludes = leadingIncludes;
        this.searchPath = searchPath;
        this.commandLine = commandLine;
        this.files = files;
    }

    /** The text of a header that includes the system headers that a file starts with, and for HIP its runtime header. */
    public static String systemText(
            Language language, Path file, SearchPath searchPath, CommandLine commandLine, SourceFiles files) {
        String text = text(LeadingIncludeFinder.of(file, searchPath, commandLine, files).stream()
                .takeWhile(leading -> leading.kind() != LeadingInclude.Kind.PROJECT));
        String hip = "#include <hip/hip_runtime.h>\n";
        return language != Language.HIP || text.contains(hip) ? text : hip + text;
    }

    int length() {
        return leadingIncludes.size();
    }

    /** The text of a header that includes the rest of the prefix, after the given number of headers. */
    String textAfter(int headers) {
        return text(leadingIncludes.stream().skip(headers));
    }

    /** Whether it has none but ROCm's and the standard library's headers. */
    boolean isSystem() {
        return leadingIncludes.stream().noneMatch(leading -> leading.kind() == LeadingInclude.Kind.PROJECT);
    }

    private static String text(Stream<LeadingInclude> headers) {
        return headers.map(leading -> "#include <" + leading.name() + ">\n").collect(joining());
    }

    /**
     * Why precompiling these headers could change the translation unit's meaning, or empty if it is safe. This can be
     * decided only after precompiling, when clang has reported which files the headers include.
     *
     * @param read the files that went into the precompiled header
     * @param output what clang printed while precompiling, with its search path
     */
    public Optional<String> objection(List<Path> read, String output) {
        if (output.contains("[-Wpragma-pack")) {
            // Clang would warn of an unterminated pragma that the source goes on to terminate.
            return Optional.of("a header leaves #pragma pack changed");
        }
        if (SearchPath.reported(output, commandLine.directory())
                .filter(actual -> actual.startsWith(searchPath))
                .isEmpty()) {
            return Optional.of("clang searches other folders than its arguments show");
        }
        List<Path> own = read.stream().filter(file -> !commandLine.trusts(file)).toList();
        // System headers are reordered and have their templates instantiated early, which is unsafe for other headers.
        if (!own.isEmpty() && isSystem() && !commandLine.forcesOwnHeader()) {
            return Optional.of(own.get(0) + " stands in for a header of the system's");
        }
        for (Path file : own) {
            if (files.hazard(file).isPresent()) {
                return files.hazard(file).map(line -> file + " has " + line);
            }
        }
        return PrecompileHazards.in(commandLine.asText())
                .map(line -> "the arguments have " + line)
                .or(() -> dependenceOnOrder(read, own));
    }

    private Optional<String> dependenceOnOrder(List<Path> read, List<Path> own) {
        Map<String, Path> guards = new HashMap<>();
        Set<String> macros = new HashSet<>();
        Set<String> beforeOwn = new HashSet<>();
        for (LeadingInclude leading : leadingIncludes) {
            guards.putAll(leading.guards());
            macros.addAll(leading.macros());
            if (leading.file() != null) {
                beforeOwn.addAll(leading.macros());
            }
            if (leading.file() != null && reachesAny(leading.file(), leading.open(), own)) {
                return Optional.of(leading.name() + " may include a file that includes it");
            }
            // assert.h has no include guard, so including it again would pick up changes that project headers made.
            if (leading.name().matches("cassert|assert\\.h")
                    && own.stream()
                            .anyMatch(file ->
                                    CHANGES_ASSERT.matcher(files.text(file)).find())) {
                return Optional.of("a header changes what assert means");
            }
        }
        // With the precompiled header these macros are defined later than in a plain compile, so no file may use them.
        for (Path file : read) {
            for (Map.Entry<String, Path> guard : guards.entrySet()) {
                if (hasWord(files.text(file), guard.getKey())
                        && !file.normalize().equals(guard.getValue().normalize())) {
                    return Optional.of(file + " mentions " + guard.getKey() + ", which would be defined later");
                }
            }
            for (String macro : own.contains(file) ? beforeOwn : macros) {
                if (hasWord(files.text(file), macro)) {
                    return Optional.of(file + " mentions " + macro + ", which would be defined later");
                }
            }
        }
        return Stream.concat(guards.keySet().stream(), macros.stream())
                .filter(macro -> commandLine.macros().stream().anyMatch(text -> hasWord(text, macro)))
                .findFirst()
                .map(macro -> "an argument mentions " + macro + ", which would be defined later");
    }

    /** Whether a header may include one of the files that include it, which a plain compile would skip. */
    private boolean reachesAny(Path header, List<Path> includers, List<Path> own) {
        Set<String> reached = new HashSet<>();
        Deque<Path> pending = new ArrayDeque<>(List.of(header));
        while (!pending.isEmpty()) {
            IncludeScan scan = files.scan(pending.pop());
            if (scan.computedInclude() && includers.size() > 1) {
                return true;
            }
            for (Include include : scan.includes()) {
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
