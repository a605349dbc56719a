package dev.rocmbitcode.inspect;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.ir.IrModule;
import dev.rocmbitcode.ir.Linkage;
import dev.rocmbitcode.ir.Symbol;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.symbols.Demangler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.codehaus.plexus.util.StringUtils;

/** Formats a module's properties and symbols as the lines that the inspect goal prints. */
record Inspection(BitcodeFile file, IrModule module, Demangler demangler) {
    /** One long template name should not push every type off the screen. */
    private static final int WIDEST_COLUMN = 48;

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(file.path().toString());
        lines.add(row("size", String.format(Locale.ROOT, "%,d bytes", file.size())));
        lines.add(row("producer", file.producer().orElse("not stated")));
        lines.add(row("triple", triple()));
        lines.add(row("target", processors().isEmpty() ? "not stated" : String.join(" ", processors())));
        lines.add(row("features", features()));
        lines.add(row("code object version", codeObjectVersion()));
        lines.add(row("wave size", waveSize()));
        lines.addAll(symbols(
                "exports",
                module.symbols().values().stream().filter(Symbol::isVisible).toList()));
        lines.addAll(symbols("imports", module.unresolved()));
        // Replace control characters: a name in an untrusted file could hold a terminal escape sequence.
        return lines.stream().map(line -> line.replaceAll("\\p{Cc}", "?")).toList();
    }

    private static String row(String label, String value) {
        return String.format("  %-21s %s", label, value);
    }

    private String triple() {
        if (module.triple().isEmpty()) {
            return "not stated";
        }
        return module.triple() + (module.triple().startsWith("amd") ? "" : "  (not an AMD GPU)");
    }

    private Set<String> processors() {
        return module.processors();
    }

    private SortedSet<String> allFeatures() {
        SortedSet<String> features = module.attributeValues("target-features").stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .filter(feature -> !feature.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
        // After LLVM 23, xnack and sramecc are module flags.
        module.targetIdFeatures().forEach(setting -> features.add(setting.replaceFirst("(.*)([+-])", "$2$1")));
        return features;
    }

    private String features() {
        if (allFeatures().isEmpty()) {
            return "not stated";
        }
        boolean mixed = module.attributeValues("target-features").size() > 1;
        return String.join(" ", allFeatures()) + (mixed ? "  (not the same in all functions)" : "");
    }

    private String codeObjectVersion() {
        OptionalInt version = module.codeObjectVersion();
        return version.isPresent() ? String.valueOf(version.getAsInt()) : "none";
    }

    private String waveSize() {
        Set<String> features = allFeatures();
        List<String> stated = Stream.of("32", "64")
                .filter(size -> features.contains("+wavefrontsize" + size))
                .toList();
        if (!stated.isEmpty()) {
            // Device libraries name no processor, and give a wave size only to the few functions that need one.
            boolean some = stated.size() > 1
                    || (processors().isEmpty()
                            && module.attributeValues("target-features").stream()
                                    .anyMatch(list -> !list.contains("+wavefrontsize")));
            return String.join(" or ", stated) + (some ? " in some functions" : "");
        }
        // Some LLVMs leave out the feature where it is the processor's default.
        String defaults = processors().stream()
                .filter(processor -> processor.matches("gfx[0-9a-z]+(-[0-9a-z]+)*"))
                .map(processor -> String.valueOf(GpuTarget.parse(processor).defaultWaveSize()))
                .distinct()
                .collect(joining(" or "));
        return defaults.isEmpty() ? "not stated" : defaults + "  (the target's default)";
    }

    private List<String> symbols(String label, List<Symbol> symbols) {
        int width = symbols.stream()
                .mapToInt(symbol -> name(symbol).length())
                .filter(length -> length <= WIDEST_COLUMN)
                .max()
                .orElse(1);
        List<String> lines = new ArrayList<>();
        lines.add(row(label, symbols.isEmpty() ? "none" : String.valueOf(symbols.size())));
        symbols.stream()
                .sorted(Comparator.comparing(this::name))
                .map(symbol ->
                        "    " + StringUtils.rightPad(name(symbol), width) + "  " + symbol.signature() + notes(symbol))
                .forEach(lines::add);
        return lines;
    }

    private String name(Symbol symbol) {
        return demangler.apply(symbol.name());
    }

    private String notes(Symbol symbol) {
        StringJoiner notes = new StringJoiner(", ", "  [", "]").setEmptyValue("");
        if (symbol.kind() != Symbol.Kind.FUNCTION) {
            notes.add(symbol.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
        if (symbol.linkage() != Linkage.EXTERNAL) {
            notes.add(symbol.linkage().name().toLowerCase(Locale.ROOT));
        }
        if (!demangler.apply(symbol.name()).equals(symbol.name())) {
            notes.add(symbol.name());
        }
        return notes.toString();
    }
}
