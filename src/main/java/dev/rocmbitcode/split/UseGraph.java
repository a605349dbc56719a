package dev.rocmbitcode.split;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.Linkage;
import dev.rocmbitcode.ir.ModuleText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each global of a module needs in a piece, how it is used, and about how much work it is to optimize. */
final class UseGraph {
    /** A function with more instructions than this, its callees' included, is taken not to be inlined. */
    private static final long LARGEST_INLINED = 20_000;

    private static final long TINY = 60;

    private final ModuleText module;
    private final Map<Global, Integer> callCounts = new HashMap<>();
    private final Set<Global> addressed = new HashSet<>();
    private final Set<Global> addressedByData = new HashSet<>();
    private final Set<Global> readOnly;
    private final Set<Global> opaque = new HashSet<>();
    private final Set<Global> neverInlined = new HashSet<>();
    private final Set<Global> recursive = new HashSet<>();
    private final Map<Global, List<Global>> needs = new HashMap<>();
    private final Map<Global, Long> weights = new LinkedHashMap<>();
    private final Map<Global, Global> heaviestCallees = new HashMap<>();

    UseGraph(ModuleText module) throws IOException {
        this.module = module;
        for (Global user : module.globals()) {
            ModuleText.Uses uses = module.uses(user);
            for (Global callee : uses.calls()) {
                callCounts.merge(callee, 1, Integer::sum);
            }
            addressed.addAll(uses.addresses());
            if (user.kind() != Global.Kind.FUNCTION) {
                addressedByData.addAll(uses.addresses());
            } else if (user.hasBody() && module.hasAttribute(user, "noinline")) {
                neverInlined.add(user);
            }
        }
        readOnly = ReadOnlyVariables.of(module, addressedByData);
        for (Global global : module.globals()) {
            if (hasUnknownValue(global)) {
                opaque.add(global);
            }
            needs.put(
                    global,
                    opaque.contains(global)
                            ? List.of()
                            : List.copyOf(
                                    new LinkedHashSet<>(module.uses(global).all())));
        }
        weighAll();
    }

    private boolean hasUnknownValue(Global global) throws IOException {
        return global.hasBody()
                && global.kind() != Global.Kind.FUNCTION
                && ((global.kind() == Global.Kind.VARIABLE && !readOnly.contains(global))
                        || module.front(global).contains(" externally_initialized "));
    }

    /** Weighs callees before their callers. It uses no recursion, as a chain of calls may be of any length. */
    private void weighAll() throws IOException {
        Set<Global> entered = new HashSet<>();
        Deque<Global> pending = new ArrayDeque<>(module.globals());
        while (!pending.isEmpty()) {
            Global next = pending.element();
            if (entered.add(next)) {
                for (Global callee : module.uses(next).calls()) {
                    if (!entered.contains(callee)) {
                        pending.push(callee);
                    }
                }
            } else if (!weights.containsKey(pending.remove())) {
                weigh(next);
            }
        }
    }

    private void weigh(Global function) throws IOException {
        long weight = function.lines();
        long heaviest = 0;
        for (Global callee : module.uses(function).calls()) {
            if (!weights.containsKey(callee)) {
                // It is still being weighed, so it calls itself.
                neverInlined.add(callee);
                recursive.add(callee);
            }
            long theirs = weight(callee);
            if (theirs <= LARGEST_INLINED && !neverInlined.contains(callee)) {
                weight += theirs;
            }
            if (theirs > heaviest) {
                heaviest = theirs;
                heaviestCallees.put(function, callee);
            }
        }
        weights.put(function, weight);
    }

    /** The functions that some piece must optimize: the visible ones, and those that variables and aliases refer to. */
    List<Global> roots() {
        return module.globals().stream()
                .filter(global -> global.isFunctionWithBody()
                        && global.linkage() != Linkage.AVAILABLE_EXTERNALLY
                        && (!global.linkage().isLocal()
                                || addressedByData.contains(global)
                                || global.comdat().isPresent()))
                .toList();
    }

    /** All globals, each function after those that it calls, except where calls form a cycle. */
    Set<Global> calleesFirst() {
        return weights.keySet();
    }

    /** The functions all of whose calls are in the given ones. */
    Set<Global> calledOnlyBy(Set<Global> callers) throws IOException {
        Map<Global, Integer> counts = new HashMap<>();
        for (Global caller : callers) {
            module.uses(caller).calls().forEach(callee -> counts.merge(callee, 1, Integer::sum));
        }
        counts.entrySet().removeIf(count -> !count.getValue().equals(callCounts.get(count.getKey())));
        return counts.keySet();
    }

    /** Some globals and all that they need, in an order that depends on nothing else. */
    Set<Global> closure(List<Global> roots) {
        Set<Global> reached = new LinkedHashSet<>();
        Deque<Global> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Global next = pending.pop();
            if (reached.add(next)) {
                List<Global> needed = requireNonNull(needs.get(next));
                for (int i = needed.size() - 1; i >= 0; i--) {
                    pending.push(needed.get(i));
                }
            }
        }
        return reached;
    }

    /** About how many instructions a function has once its callees are inlined, before any is optimized away. */
    long weight(Global global) {
        return weights.getOrDefault(global, 0L);
    }

    /** About how much work a function is to optimize. Its own instructions count more, as they have yet to be simplified. */
    long cost(Global global) {
        return weight(global) + 25L * global.lines();
    }

    long cost(Collection<Global> globals) {
        long sum = 0;
        for (Global global : globals) {
            sum += cost(global);
        }
        return sum;
    }

    @Nullable
    Global heaviestCallee(Global function) {
        return heaviestCallees.get(function);
    }

    /** Whether it is used other than by calling it, so that its address may matter. */
    boolean isAddressed(Global global) {
        return addressed.contains(global);
    }

    /** Whether LLVM inlines a function however large it is, because it is local and has a single call. */
    boolean isInlinedAtItsOnlyCall(Global function) {
        return callCounts.getOrDefault(function, 0) == 1 && !neverInlined.contains(function);
    }

    /** Whether a function is so small that LLVM inlines it at every call. */
    boolean isTiny(Global function) {
        return weight(function) <= TINY && !neverInlined.contains(function);
    }

    /** Whether a function closes a cycle of calls. Each cycle has at least one such. */
    boolean isRecursive(Global function) {
        return recursive.contains(function);
    }

    /** Whether a variable is never written, although it is not declared constant. */
    boolean isReadOnly(Global global) {
        return readOnly.contains(global);
    }

    /** Whether a variable's initial value tells the optimizer nothing, because it may change. */
    boolean isOpaque(Global global) {
        return opaque.contains(global);
    }
}
