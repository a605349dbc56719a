package dev.rocmbitcode.llvm.split;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each global of a module needs in a piece, how it is used, and about how much work it is to optimize. */
final class UseGraph {
    /** A function with more instructions than this, its callees' included, is taken not to be inlined. */
    private static final long LARGEST_INLINED = 20_000;

    private final ModuleText module;

    private final Set<Global> addressed = new HashSet<>();
    private final Set<Global> addressedByData = new HashSet<>();
    private final Set<Global> opaque = new HashSet<>();
    private final Set<Global> neverInlined = new HashSet<>();
    private final Map<Global, List<Global>> needs = new HashMap<>();
    private final Map<String, List<Global>> comdats = new HashMap<>();
    private final Map<Global, Long> weights = new HashMap<>();
    private final Map<Global, Global> heaviestCallees = new HashMap<>();

    UseGraph(ModuleText module) {
        this.module = module;
        for (Global global : module.globals()) {
            List<Global> addresses = module.uses(global).addresses();
            addressed.addAll(addresses);
            if (!global.symbol().isFunction()) {
                addressedByData.addAll(addresses);
            } else if (global.hasBody()
                    && Clause.find(module.attributes(global), "noinline").isPresent()) {
                neverInlined.add(global);
            }
            global.comdat()
                    .ifPresent(name -> comdats.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(global));
            if (hasUnknownValue(global)) {
                opaque.add(global);
            }
        }
        for (Global global : module.globals()) {
            needs.put(
                    global,
                    opaque.contains(global)
                            ? List.of()
                            : List.copyOf(new LinkedHashSet<>(
                                    resolved(module.uses(global).all()))));
        }
        weighAll();
    }

    private static boolean hasUnknownValue(Global global) {
        Symbol symbol = global.symbol();
        return global.hasBody()
                && symbol.isVariable()
                && (symbol.isWritable()
                        || symbol.isForTheHost()
                        || global.linkage().isReplaceable());
    }

    /** Some globals, with each alias replaced by what it stands for. */
    private List<Global> resolved(List<Global> globals) {
        List<Global> resolved = new ArrayList<>(globals);
        resolved.replaceAll(module::finalDefinition);
        return resolved;
    }

    /** Weighs callees before their callers. It uses no recursion, as a chain of calls may be of any length. */
    private void weighAll() {
        Set<Global> entered = new HashSet<>();
        Deque<Global> pending = new ArrayDeque<>(module.globals());
        while (!pending.isEmpty()) {
            Global next = pending.element();
            if (entered.add(next)) {
                for (Global callee : resolved(module.uses(next).calls())) {
                    if (!entered.contains(callee)) {
                        pending.push(callee);
                    }
                }
            } else if (!weights.containsKey(pending.remove())) {
                weigh(next);
            }
        }
    }

    private void weigh(Global function) {
        long weight = function.lines();
        long heaviest = 0;
        for (Global callee : resolved(module.uses(function).calls())) {
            if (!weights.containsKey(callee)) {
                // The callee is still being weighed, so it is recursive.
                neverInlined.add(callee);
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

    /** The functions that some piece must optimize. */
    List<Global> roots() {
        return module.globals().stream().filter(this::isRoot).toList();
    }

    /** Whether a function has users that are not functions: other modules, variables, aliases or its comdat. */
    boolean isRoot(Global global) {
        return global.symbol().isFunction()
                && global.symbol().defined()
                && (!global.linkage().isLocal()
                        || addressedByData.contains(global)
                        || global.comdat().isPresent());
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
    private long weight(Global global) {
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

    /** All members of the comdat that a global is in, which are none if it is in none. */
    List<Global> comdatOf(Global global) {
        return global.comdat().map(comdats::get).orElse(List.of());
    }

    /** Whether it is a {@code __shared__} variable that only code refers to, and that is internal or belongs to an inline function. It has no value for LLVM to fold. */
    boolean isPlainShared(Global global) {
        return global.symbol().kind() == Symbol.Kind.SHARED_VARIABLE
                && (global.linkage() == Linkage.INTERNAL
                        ? global.comdat().isEmpty()
                        : global.linkage() == Linkage.LINKONCE_ODR
                                && comdatOf(global).size() < 2)
                && !addressedByData.contains(global)
                && module.uses(global).all().isEmpty()
                && module.header(global).clause("!dbg").isEmpty();
    }

    /** Whether a variable's initial value tells the optimizer nothing, because it may change. */
    boolean isOpaque(Global global) {
        return opaque.contains(global);
    }
}
