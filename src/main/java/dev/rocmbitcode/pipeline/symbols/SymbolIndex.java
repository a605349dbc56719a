package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.model.library.SymbolPattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the symbols that a pattern selects. Only a glob has to be tried on each, so long lists of names stay quick. */
public final class SymbolIndex {
    private final Collection<String> symbols;
    private final Demangler demangler;
    private final Map<String, List<String>> bySpelling = new HashMap<>();

    public SymbolIndex(Collection<String> symbols, Demangler demangler) {
        this.symbols = symbols;
        this.demangler = demangler;
        for (String symbol : symbols) {
            String demangled = demangler.apply(symbol);
            for (String spelling :
                    new HashSet<>(List.of(key(symbol), key(demangled), key(SymbolPattern.qualifiedName(demangled))))) {
                bySpelling
                        .computeIfAbsent(spelling, unused -> new ArrayList<>(1))
                        .add(symbol);
            }
        }
    }

    List<String> matching(SymbolPattern pattern) {
        Collection<String> candidates =
                pattern.isGlob() ? symbols : bySpelling.getOrDefault(key(pattern.text()), List.of());
        return candidates.stream()
                .filter(symbol -> demangler.matches(pattern, symbol))
                .toList();
    }

    public Set<String> matchingAny(Collection<SymbolPattern> patterns) {
        Set<String> names = new HashSet<>();
        patterns.forEach(pattern -> names.addAll(matching(pattern)));
        return names;
    }

    private static String key(String spelling) {
        return spelling.replace(" ", "");
    }
}
