package dev.rocmbitcode.feature.test.exports;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out from assembly which functions have a stack of known size. The back end gives a size for every function, but
 * it is only a lower bound if there is recursion, or an indirect or external call.
 */
final class CallGraph {
    private static final Pattern ADDRESS = Pattern.compile("(\"[^\"]*\"|[\\w.$]+)@(?:gotpc)?rel");
    private static final Pattern CALL = Pattern.compile("\\s*s_swap_?pc_.*");

    /** A jump to any address except the return address, which is in s[30:31]. */
    private static final Pattern TAIL_CALL = Pattern.compile("\\s*s_set_?pc_\\w+ s\\[(?!30:).*");

    private final Map<String, Body> bodies = new HashMap<>();
    private Body current = new Body();

    private static final class Body {
        final Set<String> addresses = new HashSet<>();
        boolean calls;
        boolean jumps;
    }

    void begin(String function) {
        current = bodies.computeIfAbsent(function, name -> new Body());
    }

    void instruction(String line) {
        if (line.contains("pc_")) {
            current.calls |= CALL.matcher(line).matches();
            current.jumps |= TAIL_CALL.matcher(line).matches();
        } else if (line.contains("@")) {
            Matcher address = ADDRESS.matcher(line);
            if (address.find()) {
                current.addresses.add(address.group(1).replace("\"", ""));
            }
        }
    }

    /** The functions whose calls never reach recursion, an import, or a call to an unknown function. */
    Set<String> bounded(Collection<String> imports, UnaryOperator<String> aliasee) {
        Set<String> imported = new HashSet<>(imports);
        Map<String, List<String>> callers = new HashMap<>();
        Map<String, Integer> open = new HashMap<>();
        Deque<String> ready = new ArrayDeque<>();
        bodies.forEach((name, body) -> {
            List<String> callees = body.addresses.stream()
                    .map(aliasee)
                    .filter(symbol -> body.calls || body.jumps)
                    .filter(symbol -> bodies.containsKey(symbol) || imported.contains(symbol))
                    .toList();
            callees.forEach(callee ->
                    callers.computeIfAbsent(callee, key -> new ArrayList<>()).add(name));
            open.put(name, callees.size());
            if (callees.isEmpty() && !body.calls) {
                ready.add(name);
            }
        });
        Set<String> bounded = new HashSet<>();
        while (!ready.isEmpty()) {
            String name = ready.remove();
            bounded.add(name);
            for (String caller : callers.getOrDefault(name, List.of())) {
                if (open.merge(caller, -1, Integer::sum) == 0) {
                    ready.add(caller);
                }
            }
        }
        return bounded;
    }
}
