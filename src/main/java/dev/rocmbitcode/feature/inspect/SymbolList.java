package dev.rocmbitcode.feature.inspect;

import static java.util.stream.Collectors.groupingBy;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.SymbolIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.codehaus.plexus.util.StringUtils;

/** Lists the symbols that a filter selects. Without a filter, it sums up a long list by how the names start. */
record SymbolList(Demangler demangler, List<SymbolPattern> filter) {
    /** One long template name should not push every type off the screen. */
    private static final int WIDEST_COLUMN = 48;

    private static final int LONGEST_LIST = 40;
    private static final int MOST_GROUPS = 20;

    /** A part of a name, with the separator after it. */
    private static final Pattern WORD = Pattern.compile("_*[^_:<]+(_|::|<)");

    List<String> lines(String label, List<Symbol> symbols) {
        List<Symbol> shown = filter.isEmpty() ? symbols : selected(symbols);
        String count = symbols.isEmpty()
                ? "none"
                : symbols.size() + (filter.isEmpty() ? "" : ", of which the filter selects " + shown.size());
        List<String> lines = new ArrayList<>(List.of(Inspection.row(label, count)));
        lines.addAll(filter.isEmpty() && shown.size() > LONGEST_LIST ? summary(shown) : each(shown));
        if (shown.isEmpty() && !symbols.isEmpty() && label.equals("exports")) {
            lines.add("    A filter matches whole names. For a part of one, write a glob such as '*put*'.");
        }
        return lines;
    }

    private List<Symbol> selected(List<Symbol> symbols) {
        Set<String> names = new SymbolIndex(symbols.stream().map(Symbol::name).toList(), demangler).matchingAny(filter);
        return symbols.stream().filter(symbol -> names.contains(symbol.name())).toList();
    }

    private List<String> each(List<Symbol> symbols) {
        int width = symbols.stream()
                .mapToInt(symbol -> name(symbol).length())
                .filter(length -> length <= WIDEST_COLUMN)
                .max()
                .orElse(1);
        return symbols.stream()
                .sorted(Comparator.comparing(this::name))
                .map(symbol ->
                        "    " + StringUtils.rightPad(name(symbol), width) + "  " + symbol.signature() + notes(symbol))
                .toList();
    }

    private List<String> summary(List<Symbol> symbols) {
        List<String> names = symbols.stream()
                .map(symbol -> SymbolPattern.qualifiedName(name(symbol)))
                .toList();
        Map<String, Long> groups = groups(names, 1);
        // Go on to longer starts while most names share one, as they do in a library with a namespace or a prefix.
        for (int words = 2; words <= 4 && Collections.max(groups.values()) > names.size() / 2; words++) {
            Map<String, Long> finer = groups(names, words);
            if (largest(finer).stream()
                            .mapToLong(Map.Entry::getValue)
                            .filter(count -> count > 1)
                            .sum()
                    < names.size() / 3) {
                break;
            }
            groups = finer;
        }
        List<Map.Entry<String, Long>> largest = largest(groups);
        List<String> lines = new ArrayList<>();
        largest.forEach(
                group -> lines.add(String.format(Locale.ROOT, "    %6d  %s", group.getValue(), group.getKey())));
        long rest =
                names.size() - largest.stream().mapToLong(Map.Entry::getValue).sum();
        if (rest > 0) {
            lines.add(String.format(Locale.ROOT, "    %6d  others", rest));
        }
        lines.add("    List some with -Drocm.filter='" + largest.get(0).getKey() + "', or all with -Drocm.filter='*'.");
        return lines;
    }

    private static List<Map.Entry<String, Long>> largest(Map<String, Long> groups) {
        return groups.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_GROUPS)
                .toList();
    }

    /** How many names start with each run of words, by a glob that selects them. */
    private static Map<String, Long> groups(List<String> names, int words) {
        return names.stream()
                .collect(groupingBy(
                        name -> {
                            List<MatchResult> found =
                                    WORD.matcher(name).results().limit(words).toList();
                            for (MatchResult word : found) {
                                if (word.group(1).equals("<")) {
                                    return name.substring(0, word.end()) + "*>";
                                }
                            }
                            return found.size() < words
                                    ? name
                                    : name.substring(0, found.get(words - 1).end()) + "*";
                        },
                        TreeMap::new,
                        Collectors.counting()));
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
