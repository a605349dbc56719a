package dev.rocmbitcode.llvm.split;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.text.Global;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The role of a global in one piece. The rule is ThinLTO's: the pieces are modules that would link into the library, and
 * their linkages tell LLVM the truth about the other pieces. So LLVM itself keeps to what is valid across modules.
 */
enum Ownership {
    /** An internal function of which this piece holds every use. It stays internal. */
    PRIVATE,
    /** A function whose one definition is here. It is visible, so LLVM keeps it right for callers that it cannot see. */
    OWNED,
    /**
     * A copy of a constant, or of a function that is defined elsewhere. LLVM may fold or inline it, and does not assume that
     * the definition was optimized in the same way. The copy never reaches the result.
     */
    COPIED,
    /** A global of which the piece knows only the declaration. */
    DECLARED;

    /** The members of each piece, given the roots that each one owns. */
    static List<Map<Global, Ownership>> of(UseGraph graph, List<List<Global>> roots) {
        List<Set<Global>> closures = roots.stream().map(graph::closure).toList();
        Map<Global, Integer> owners = new HashMap<>();
        Map<Global, Integer> holders = new HashMap<>();
        for (int i = 0; i < roots.size(); i++) {
            for (Global root : roots.get(i)) {
                owners.put(root, i);
            }
            for (Global global : closures.get(i)) {
                owners.putIfAbsent(global, i);
                holders.merge(global, 1, Integer::sum);
            }
        }
        List<Map<Global, Ownership>> pieces = new ArrayList<>();
        for (Set<Global> closure : closures) {
            Map<Global, Ownership> members = new LinkedHashMap<>();
            for (Global global : closure) {
                boolean owner = owners.getOrDefault(global, -1) == pieces.size();
                members.put(global, of(graph, global, owner, holders.getOrDefault(global, 0) == 1));
            }
            pieces.add(members);
        }
        return pieces;
    }

    private static Ownership of(UseGraph graph, Global global, boolean owner, boolean onlyHolder) {
        if (!global.hasBody() || graph.isOpaque(global)) {
            return DECLARED;
        }
        if (!owner || !global.symbol().isFunction() || global.linkage() == Linkage.AVAILABLE_EXTERNALLY) {
            return COPIED;
        }
        // A piece holds all that its members use, so the only holder of a function holds all functions that use it.
        return onlyHolder && !graph.isRoot(global) ? PRIVATE : OWNED;
    }
}
