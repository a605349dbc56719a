package dev.rocmbitcode.feature.report;

import dev.rocmbitcode.feature.test.exports.Costs;
import dev.rocmbitcode.model.bundle.Manifest;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * All that a report says of the libraries.
 *
 * @param demangled the C++ name of each symbol that has one
 * @param functions the symbols that are functions
 * @param costs by a file's path in the manifest, and then by symbol
 */
public record Findings(
        Manifest manifest, Map<String, String> demangled, Set<String> functions, Map<String, Map<String, Code>> costs) {
    /** A function as machine code. */
    public record Code(Costs.Cost cost, String assembly) {}

    /** The files that export functions and have no measurements for any of them. */
    public List<String> unmeasured() {
        return manifest.libraries().stream()
                .flatMap(library -> library.files().stream())
                .filter(file -> !costs.containsKey(file.file()))
                .filter(file -> file.exports().stream().anyMatch(functions::contains))
                .map(Manifest.Bitcode::file)
                .toList();
    }

    String name(String symbol) {
        return demangled.getOrDefault(symbol, symbol);
    }

    Optional<Code> code(Manifest.Bitcode file, String symbol) {
        return Optional.ofNullable(costs.getOrDefault(file.file(), Map.of()).get(symbol));
    }

    /** The symbols that any file of a library lists, in the order of the names that are shown. */
    List<String> symbols(Manifest.Entry library, Function<Manifest.Bitcode, List<String>> list) {
        return library.files().stream()
                .flatMap(file -> list.apply(file).stream())
                .distinct()
                .sorted(Comparator.comparing(this::name))
                .toList();
    }

    /** A label that tells a library's files apart, such as {@code cdna3=gfx942:xnack- v5}. */
    static String label(Manifest.Bitcode file) {
        boolean alias = !file.name().equals(GpuTarget.parse(file.target()).processor());
        boolean versioned = !file.codeObjectVersion().equals(CodeObjectVersion.NONE.toString());
        return (alias ? file.name() + "=" : "") + file.target() + (versioned ? " v" + file.codeObjectVersion() : "");
    }
}
