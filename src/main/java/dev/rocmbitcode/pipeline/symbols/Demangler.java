package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Demangles C++ symbols with the toolchain's own LLVM. A stock ROCm has no llvm-cxxfilt, so the names are assembled into an
 * object, and llvm-readelf prints them.
 */
public final class Demangler {
    private static final Pattern MANGLED = Pattern.compile("_Z[\\w.$\\P{ASCII}]+");
    private static final Pattern SYMBOL = Pattern.compile(" *\\d+: .*? GLOBAL +DEFAULT +UND (.*)");

    /** Virtual tables, guard variables and a function's statics start with T, G and Z, and have no name to export. */
    private static final Pattern HEAD = Pattern.compile("_Z(N[rVK]*[RO]?)?(?=L?\\d\\w+$)");

    private static final Pattern LENGTH = Pattern.compile("L?(\\d{1,6})");

    /**
     * The 16-bit floats are common in GPU code and newer than some LLVMs' demanglers. So they are swapped, while demangling,
     * for two decimal types that every demangler knows and no GPU has.
     */
    private static final Map<String, String> STAND_INS = Map.of("DF16_", "Dd", "DF16b", "De");

    private static final Map<String, String> ORIGINALS =
            Map.of("\\bdecimal64\\b", "_Float16", "\\bdecimal128\\b", "std::bfloat16_t");

    private final Tools tools;
    private final Job job;
    private final Map<String, String> names = new HashMap<>();

    public Demangler(Tools tools, Job job, Collection<String> symbols) throws IOException {
        this.tools = tools;
        this.job = job;
        List<String> mangled =
                symbols.stream().filter(MANGLED.asMatchPredicate()).toList();
        Map<String, String> answers =
                ask(mangled.stream().flatMap(symbol -> Stream.of(symbol, replaced(symbol, STAND_INS))));
        for (String symbol : mangled) {
            Optional.ofNullable(answers.get(symbol))
                    .or(() -> Optional.ofNullable(answers.get(replaced(symbol, STAND_INS)))
                            .map(text -> replaced(text, ORIGINALS)))
                    .or(() -> start(symbol)
                            .map(start -> start + (start.endsWith("<") ? "?>(?)" : start.endsWith(":") ? "?" : "(?)")))
                    .ifPresent(text -> names.put(symbol, text));
        }
    }

    private static String replaced(String text, Map<String, String> replacements) {
        return replacements.entrySet().stream()
                .reduce(
                        text,
                        (result, each) -> result.replaceAll(each.getKey(), each.getValue()),
                        (one, other) -> other);
    }

    /**
     * The identifiers that a symbol starts with, each of which follows its length: {@code wave::scale} for
     * {@code _ZN4wave5scaleEf}. It ends in {@code <} before template arguments, and in {@code ::} before an operator.
     */
    private static Optional<String> start(String symbol) {
        Matcher part = HEAD.matcher(symbol);
        if (!part.lookingAt()) {
            return Optional.empty();
        }
        boolean nested = part.group(1) != null;
        List<String> identifiers = new ArrayList<>();
        int at = part.end();
        while ((nested || identifiers.isEmpty())
                && part.usePattern(LENGTH).region(at, symbol.length()).lookingAt()) {
            at = Math.min(symbol.length(), part.end() + Integer.parseInt(part.group(1)));
            identifiers.add(symbol.substring(part.end(), at));
        }
        return Optional.of(String.join("::", identifiers)
                + (symbol.startsWith("I", at) ? "<" : nested && !symbol.startsWith("E", at) ? "::" : ""));
    }

    /** The demangled form of each name that LLVM can read. */
    private Map<String, String> ask(Stream<String> symbols) throws IOException {
        List<String> mangled = symbols.distinct().toList();
        Map<String, String> answers = new HashMap<>();
        if (mangled.isEmpty()) {
            return answers;
        }
        Path source = Files.write(
                job.scratch("names.s"),
                mangled.stream().map(name -> ".globl \"" + name + '"').toList());
        Path object = job.scratch("names.o");
        Path listing = job.scratch("names.txt");
        job.run(tools.command(Tool.CLANG)
                .args("--target=amdgcn-amd-amdpal", "-Qunused-arguments", "-c")
                .input(source)
                .args("-o")
                .output(object));
        job.run(
                tools.companion("llvm-readelf", "llvm", "C++ names")
                        .args("--symbols", "--demangle")
                        .input(object),
                listing);
        // The object has the symbols in the order of the source.
        Iterator<String> asked = mangled.iterator();
        Files.readAllLines(listing).stream()
                .map(SYMBOL::matcher)
                .filter(Matcher::matches)
                .forEach(line -> answers.put(asked.next(), line.group(1)));
        answers.entrySet().removeIf(answer -> answer.getKey().equals(answer.getValue()));
        return answers;
    }

    public String apply(String symbol) {
        return names.getOrDefault(symbol, symbol);
    }

    /** Whether a pattern selects a symbol, by its mangled or demangled name. Fails if that cannot be decided. */
    boolean matches(SymbolPattern pattern, String symbol) {
        String demangled = apply(symbol);
        // The start also serves where a result's type or an operator makes the name hard to find in the demangled text.
        if (pattern.matches(symbol)
                || pattern.matchesSignature(demangled)
                || (pattern.text().endsWith("*")
                        && start(symbol).filter(pattern::matches).isPresent())) {
            return true;
        }
        // Only a glob needs this error. An exact name that is meant for this symbol matches nothing, which is reported
        // anyway.
        if (demangled.endsWith("<?>(?)")
                && pattern.isGlob()
                && new SymbolPattern(pattern.text().replaceFirst("<.*", "<*")).matchesSignature(demangled)) {
            throw new BuildException("LLVM cannot read the template arguments of the C++ symbol " + symbol
                    + ", so it is unknown whether '" + pattern
                    + "' selects it. Write <*> for the arguments, or list mangled names.");
        }
        return false;
    }
}
