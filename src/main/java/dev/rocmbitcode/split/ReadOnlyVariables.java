package dev.rocmbitcode.split;

import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.ModuleText;
import dev.rocmbitcode.ir.Syntax;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the internal variables that are only ever loaded from, such as a static table without {@code const}. LLVM makes
 * those constant when it sees the whole module, and cannot when it sees a piece.
 */
final class ReadOnlyVariables {
    private static final Pattern NAME = Pattern.compile("[%@]" + Syntax.NAME);
    private static final Pattern LOAD = Pattern.compile(" +\\S+ = load (?!volatile |atomic )");
    private static final Pattern DERIVED = Pattern.compile(" +(%[-\\w$.]+) = (?:getelementptr|addrspacecast) ");

    private ReadOnlyVariables() {}

    /** {@code escaped} are the globals that other variables point to. */
    static Set<Global> of(ModuleText module, Set<Global> escaped) throws IOException {
        Set<Global> unwritten = new HashSet<>();
        for (Global global : module.globals()) {
            if (global.kind() == Global.Kind.VARIABLE && global.linkage().isLocal() && !escaped.contains(global)) {
                String front = module.front(global);
                // Shared memory cannot be constant.
                if (!front.contains(" externally_initialized ") && !front.contains(" addrspace(3) ")) {
                    unwritten.add(global);
                }
            }
        }
        for (Global user : module.globals()) {
            List<Global> used = module.uses(user).all();
            used.retainAll(unwritten);
            if (!used.isEmpty()) {
                Map<String, List<String>> lines = linesByOperand(module.body(user));
                used.stream().filter(variable -> !isOnlyLoaded(variable, lines)).forEach(unwritten::remove);
            }
        }
        return unwritten;
    }

    private static Map<String, List<String>> linesByOperand(String body) {
        Map<String, List<String>> lines = new HashMap<>();
        body.lines()
                .forEach(line -> NAME.matcher(line)
                        .results()
                        // What starts a line is its result.
                        .filter(name -> name.start() > 2)
                        .forEach(name -> lines.computeIfAbsent(name.group(), key -> new ArrayList<>())
                                .add(line)));
        return lines;
    }

    private static boolean isOnlyLoaded(Global variable, Map<String, List<String>> lines) {
        Set<String> pointers = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(List.of(variable.spelling()));
        while (!pending.isEmpty()) {
            for (String line : lines.getOrDefault(pending.pop(), List.of())) {
                Matcher derived = DERIVED.matcher(line);
                if (derived.lookingAt()) {
                    if (pointers.add(derived.group(1))) {
                        pending.add(derived.group(1));
                    }
                } else if (!LOAD.matcher(line).lookingAt()) {
                    return false;
                }
            }
        }
        return true;
    }
}
