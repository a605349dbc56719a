package dev.rocmbitcode.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a library exports and how many instructions it has, read from its text IR and not through the plugin. */
record LibraryCode(Set<String> exports, long instructions) {
    static final String TARGET = "same exports, at most 2% more instructions";
    private static final double MOST_GROWTH = 1.02;

    private static final Pattern FUNCTION = Pattern.compile("define (?<linkage>\\S+) [^@]*@(?<name>[^(]+)\\(");
    private static final Pattern VARIABLE = Pattern.compile("@(?<name>\\S+) = (?<linkage>\\S+)");

    /** Switch cases and debug records are indented further, and a bracket closes a switch. */
    private static final Pattern INSTRUCTION = Pattern.compile(" {2}[^ \\];]");

    /** Linkages that give a consumer nothing to rely on. HIP's headers put weak definitions into every unit. */
    private static final Set<String> NOT_EXPORTED = Set.of(
            "private",
            "internal",
            "available_externally",
            "linkonce",
            "linkonce_odr",
            "weak",
            "appending",
            "external",
            "extern_weak");

    private static final List<String> RESERVED = List.of("__hip_", "__oclc_", "llvm.");

    static LibraryCode read(Setup setup, Path library) throws IOException, InterruptedException {
        Path text = setup.directory().resolve("library.ll");
        Command.in(setup.directory(), setup.llvmTool("opt"), "-S", library.toString(), "-o", text.toString())
                .output();
        Set<String> exports = new TreeSet<>();
        long instructions = 0;
        for (String line : Files.readAllLines(text, ISO_8859_1)) {
            if (INSTRUCTION.matcher(line).lookingAt()) {
                instructions++;
            } else {
                export(line).ifPresent(exports::add);
            }
        }
        Files.delete(text);
        return new LibraryCode(exports, instructions);
    }

    /** The ways in which this library misses the {@link #TARGET} that another one sets. */
    List<String> differencesFrom(LibraryCode other, String otherName) {
        List<String> differences = new ArrayList<>();
        if (!exports.equals(other.exports)) {
            differences.add("only ours exports " + onlyIn(exports, other.exports) + ", only " + otherName + " "
                    + onlyIn(other.exports, exports));
        }
        if (instructions > other.instructions * MOST_GROWTH) {
            differences.add(instructions + " instructions, and " + otherName + " has " + other.instructions);
        }
        return differences;
    }

    private static List<String> onlyIn(Set<String> these, Set<String> others) {
        return these.stream().filter(name -> !others.contains(name)).toList();
    }

    private static Optional<String> export(String line) {
        Matcher symbol = (line.startsWith("@") ? VARIABLE : FUNCTION).matcher(line);
        if (!symbol.lookingAt() || NOT_EXPORTED.contains(symbol.group("linkage"))) {
            return Optional.empty();
        }
        String name = symbol.group("name");
        return RESERVED.stream().anyMatch(name::startsWith) ? Optional.empty() : Optional.of(name);
    }
}
