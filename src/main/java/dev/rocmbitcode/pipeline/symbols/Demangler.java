package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Demangles C++ symbols, with the same spelling whichever program does the work. If a symbol cannot be demangled, a
 * pattern that might select it causes an error instead of silently missing it.
 */
public final class Demangler {
    private static final Pattern MANGLED = Pattern.compile("_Z[\\w.$\\P{ASCII}]+");

    private final boolean hasProgram;
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, MangledName> starts = new HashMap<>();

    public Demangler(Tools tools, Job job, Collection<String> symbols) throws IOException {
        List<String> mangled =
                symbols.stream().filter(MANGLED.asMatchPredicate()).distinct().toList();
        // The lengths in a mangled name count bytes, and MangledName counts characters.
        mangled.stream()
                .filter(symbol -> symbol.matches("\\p{ASCII}+"))
                .forEach(symbol -> MangledName.of(symbol).ifPresent(start -> starts.put(symbol, start)));
        Optional<Path> program = tools.demangler();
        hasProgram = program.isPresent();
        if (program.isPresent() && !mangled.isEmpty()) {
            demangle(job, program.get(), mangled);
        }
    }

    private void demangle(Job job, Path program, List<String> symbols) throws IOException {
        Map<String, String> answers = ask(
                job,
                program,
                symbols.stream()
                        .map(Demangler::withoutSuffix)
                        .flatMap(name -> Stream.of(name, DemangledSpelling.withStandIns(name)))
                        .distinct()
                        .toList());
        for (String symbol : symbols) {
            String name = withoutSuffix(symbol);
            String suffix = name.equals(symbol) ? "" : " (" + symbol.substring(name.length()) + ")";
            Optional.ofNullable(answers.get(name))
                    .or(() -> Optional.ofNullable(answers.get(DemangledSpelling.withStandIns(name)))
                            .map(DemangledSpelling::withoutStandIns))
                    .ifPresent(text -> names.put(symbol, DemangledSpelling.asLlvm(text) + suffix));
        }
    }

    /** LLVM appends suffixes such as {@code .1}, on which the two demanglers disagree. */
    private static String withoutSuffix(String symbol) {
        int dot = symbol.indexOf('.');
        return dot < 0 ? symbol : symbol.substring(0, dot);
    }

    /** The demangled form of each name that the program can read. */
    private static Map<String, String> ask(Job job, Path program, List<String> mangled) throws IOException {
        Path output = job.scratch("demangled");
        // Without -i, binutils writes std::ostream and its like out in full.
        boolean gnu = String.valueOf(program.getFileName()).startsWith("c++filt");
        // As an argument, a name beyond ASCII would depend on the locale.
        Path names = Files.write(job.scratch("mangled"), mangled);
        job.run(Command.of(program).args(gnu ? List.of("-i") : List.of()).absolutePath("@", names, ""), output);
        List<String> lines = Files.readAllLines(output);
        if (lines.size() != mangled.size()) {
            throw new BuildException(program + " printed " + lines.size() + " lines for " + mangled.size()
                    + " symbols. Install it again, or put another c++filt first on PATH.");
        }
        Map<String, String> answers = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).equals(mangled.get(i))) {
                answers.put(mangled.get(i), lines.get(i));
            }
        }
        return answers;
    }

    public String apply(String symbol) {
        String demangled = names.get(symbol);
        if (demangled != null) {
            return demangled;
        }
        MangledName start = starts.get(symbol);
        return start == null ? symbol : start.shown();
    }

    /** Whether a pattern selects a symbol, by its mangled or demangled name. Fails if that cannot be decided. */
    boolean matches(SymbolPattern pattern, String symbol) {
        MangledName start = starts.get(symbol);
        if (pattern.matches(symbol) || (hasProgram && start != null && start.surelyMatches(pattern))) {
            return true;
        }
        String demangled = names.get(symbol);
        if (demangled != null) {
            return pattern.matchesSignature(demangled);
        }
        if (start == null || !start.mayMatch(pattern)) {
            return false;
        }
        if (!hasProgram) {
            throw missing("'" + pattern + "' may select the C++ symbol " + symbol);
        }
        // Only a glob needs this error. An exact name meant for this symbol matches nothing, which is reported anyway.
        if (pattern.isGlob()) {
            throw new BuildException("The demangler cannot read the C++ symbol " + symbol + ", so it is unknown"
                    + " whether '" + pattern + "' selects it. Write a pattern whose only wildcard is a * at its end,"
                    + " or list mangled names.");
        }
        return false;
    }

    /** The failure of a build that needs a demangler and has none. */
    public static BuildException missing(String need) {
        return new BuildException(need + ", and there is no demangler: no llvm-cxxfilt beside the compiler, and no"
                + " c++filt on PATH. Install binutils (or AMD's rocm-llvm-dev), or list mangled names.");
    }
}
