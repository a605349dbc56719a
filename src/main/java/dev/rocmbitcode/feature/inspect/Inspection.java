package dev.rocmbitcode.feature.inspect;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.ModuleTarget;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.model.library.GpuTarget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Formats a module's properties and symbols as the lines that the inspect goal prints. */
record Inspection(BitcodeFile file, ModuleTarget module, Collection<Symbol> symbols, SymbolList list) {

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(file.path().toString());
        lines.add(row("size", String.format(Locale.ROOT, "%,d bytes", file.size())));
        lines.add(row("producer", file.producer().orElse("not stated")));
        lines.add(row("triple", triple()));
        lines.add(row("target", module.processors().isEmpty() ? "not stated" : String.join(" ", module.processors())));
        lines.add(row("features", features()));
        lines.add(row(
                "code object version",
                module.codeObjectVersion().map(String::valueOf).orElse("none")));
        lines.add(row("wave size", waveSize()));
        lines.addAll(
                list.lines("exports", symbols.stream().filter(Symbol::isVisible).toList()));
        lines.addAll(list.lines(
                "imports", symbols.stream().filter(Symbol::isUnresolved).toList()));
        // Replace control characters: a name in an untrusted file could hold a terminal escape sequence.
        return lines.stream().map(line -> line.replaceAll("\\p{Cc}", "?")).toList();
    }

    static String row(String label, String value) {
        return String.format("  %-21s %s", label, value);
    }

    private String triple() {
        if (module.triple().isEmpty()) {
            return "not stated";
        }
        return module.triple() + (module.triple().startsWith("amd") ? "" : "  (not an AMD GPU)");
    }

    private String features() {
        if (module.features().isEmpty()) {
            return "not stated";
        }
        boolean mixed = module.featureLists().size() > 1;
        return String.join(" ", module.features()) + (mixed ? "  (not the same in all functions)" : "");
    }

    private String waveSize() {
        Set<String> features = module.features();
        List<String> stated = Stream.of("32", "64")
                .filter(size -> features.contains("+wavefrontsize" + size))
                .toList();
        if (!stated.isEmpty()) {
            // Device libraries name no processor, and give a wave size only to the few functions that need one.
            boolean some = stated.size() > 1
                    || (module.processors().isEmpty()
                            && module.featureLists().stream()
                                    .anyMatch(own ->
                                            own.stream().noneMatch(feature -> feature.startsWith("+wavefrontsize"))));
            return String.join(" or ", stated) + (some ? " in some functions" : "");
        }
        // Some LLVMs leave out the feature where it is the processor's default.
        String defaults = module.processors().stream()
                .filter(processor -> processor.matches("gfx[0-9a-z]+(-[0-9a-z]+)*"))
                .map(processor -> String.valueOf(GpuTarget.parse(processor).defaultWaveSize()))
                .distinct()
                .collect(joining(" or "));
        return defaults.isEmpty() ? "not stated" : defaults + "  (the target's default)";
    }
}
