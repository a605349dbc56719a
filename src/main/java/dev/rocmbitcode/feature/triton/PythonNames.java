package dev.rocmbitcode.feature.triton;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The Python names of a library's exports. Only overloads share a name. Where different C++ names give the same
 * identifier, it goes to the export that is spelled just so, and the others are named after their symbols.
 */
final class PythonNames {
    /** The names that {@code __init__.py} has for itself, and the parameters that Triton fills in. */
    private static final Set<String> RESERVED = Set.of(
            "extern_libs",
            "TARGETS",
            "UNCALLABLE",
            "VARIABLES",
            "_LIBRARY",
            "_builtin",
            "_tl",
            "_Any",
            "_Value",
            "_annotations",
            "_semantic",
            "_generator",
            "_exports",
            "_library",
            "_types",
            "_variables");

    /** The attributes that Python gives to a module, or looks for in one. */
    private static final Set<String> MODULE_ATTRIBUTES = Set.of(
            ("__all__ __annotations__ __builtins__ __cached__ __class__ __dict__ __dir__ __doc__ __file__ __getattr__"
                            + " __loader__ __name__ __package__ __path__ __spec__")
                    .split(" ", -1));

    private final Map<String, String> bySymbol = new HashMap<>();
    private final SortedMap<String, String> contested = new TreeMap<>();

    PythonNames(List<TritonExport> exports) {
        Set<String> taken = new HashSet<>(RESERVED);
        taken.addAll(MODULE_ATTRIBUTES);
        SortedMap<String, List<TritonExport>> wanted = new TreeMap<>(exports.stream()
                .collect(groupingBy(export -> Python.identifier(export.name().replace("::~", "::destroy "), taken))));
        taken.addAll(wanted.keySet());
        wanted.forEach((identifier, all) -> {
            all.forEach(export -> bySymbol.put(export.symbol(), identifier));
            List<TritonExport> functions =
                    all.stream().filter(export -> !export.isVariable()).toList();
            if (functions.stream().map(TritonExport::name).distinct().count() > 1) {
                separate(identifier, functions, taken);
            }
        });
    }

    private void separate(String identifier, List<TritonExport> rivals, Set<String> taken) {
        SortedMap<String, String> names = new TreeMap<>();
        rivals.forEach(export -> names.put(export.symbol(), export.name()));
        names.forEach((symbol, name) -> {
            if (!name.equals(identifier)) {
                String own = Python.identifier(symbol, taken);
                taken.add(own);
                bySymbol.put(symbol, own);
            }
        });
        contested.put(
                identifier,
                names.entrySet().stream()
                        .map(entry -> entry.getValue() + " as " + bySymbol.get(entry.getKey()))
                        .distinct()
                        .collect(joining(
                                ", ",
                                "Functions that are not overloads would share the name " + identifier + ". Call ",
                                ".")));
    }

    String function(TritonExport export) {
        return requireNonNull(bySymbol.get(export.symbol()));
    }

    /** For each identifier that different C++ names give, a message that says what those functions are called. */
    SortedMap<String, String> contested() {
        return contested;
    }

    static List<String> parameters(TritonExport export) {
        List<String> names = new ArrayList<>();
        Set<String> taken = new HashSet<>(RESERVED);
        for (TritonExport.Parameter parameter : export.parameters()) {
            names.add(Python.identifier(
                    parameter.name().isEmpty() ? "arg" + (names.size() + 1) : parameter.name(), taken));
            taken.add(names.get(names.size() - 1));
        }
        return names;
    }
}
