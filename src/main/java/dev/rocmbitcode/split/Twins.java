package dev.rocmbitcode.split;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.ModuleText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Visible functions with equal {@link Forms}. The optimizer would do the same to each, so only one of them goes into a
 * piece, and the others get a copy of its result under their own names.
 */
final class Twins {
    private final ModuleText module;
    private final Map<Global, Global> models = new HashMap<>();

    Twins(ModuleText module, UseGraph graph) throws IOException {
        this.module = module;
        // With debug information, no two functions are the same.
        if (!module.nodesOf(Piece.COMPILE_UNITS).isEmpty()) {
            return;
        }
        Forms forms = new Forms(module, graph);
        Map<Integer, List<Global>> groups = new LinkedHashMap<>();
        for (Global root : graph.roots().stream()
                .sorted(Comparator.<Global>comparingLong(graph::weight)
                        .reversed()
                        .thenComparing(Global::spelling))
                .toList()) {
            Integer form = forms.of(root);
            if (form != null && !root.linkage().isLocal()) {
                groups.computeIfAbsent(form, key -> new ArrayList<>()).add(root);
            }
        }
        // Callers come first, so that the model can be one that a piece holds anyway.
        Set<Global> held = new HashSet<>();
        for (List<Global> group : groups.values()) {
            Global model = group.stream().filter(held::contains).findFirst().orElse(group.get(0));
            if (!held.contains(model)) {
                held.addAll(graph.closure(List.of(model)));
            }
            group.stream().filter(twin -> !twin.equals(model)).forEach(twin -> models.put(twin, model));
        }
    }

    /** The function that is optimized in place of one, which may be that one itself. */
    Global model(Global function) {
        return models.getOrDefault(function, function);
    }

    /** For the model of a twin, and each visible function that it reaches, the function that the twin has there. */
    Map<Global, Global> counterparts(Global twin) throws IOException {
        Map<Global, Global> pairs = new HashMap<>(Map.of(model(twin), twin));
        Deque<Global> pending = new ArrayDeque<>(pairs.keySet());
        while (!pending.isEmpty()) {
            Global ofModel = pending.remove();
            Iterator<Global> ofTwin =
                    module.uses(requireNonNull(pairs.get(ofModel))).calls().iterator();
            for (Global callee : module.uses(ofModel).calls()) {
                Global counterpart = ofTwin.next();
                if (pairs.putIfAbsent(callee, counterpart) == null && !callee.equals(counterpart)) {
                    pending.add(callee);
                }
            }
        }
        pairs.keySet().removeIf(function -> function.linkage().isLocal());
        return pairs;
    }
}
