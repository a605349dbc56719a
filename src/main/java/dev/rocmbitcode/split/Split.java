package dev.rocmbitcode.split;

import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.Linkage;
import dev.rocmbitcode.ir.ModuleText;
import dev.rocmbitcode.ir.ModuleWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A module, cut into pieces.
 *
 * <p>Only functions are optimized in pieces. Variables, aliases, constructors and the module's own metadata are taken
 * from the original when the pieces are joined, so there is always one of each.
 */
public final class Split implements Closeable {

    private final ModuleText module;
    private final UseGraph graph;
    private final Twins twins;
    private final List<Piece> pieces = new ArrayList<>();
    private final Map<Global, Integer> copies = new HashMap<>();

    private Split(ModuleText module, Path folder) throws IOException, StaysWhole {
        this.module = module;
        this.graph = new UseGraph(module);
        if (Partition.isSmall(graph)) {
            throw new StaysWhole("it is small");
        }
        requireSplittable();
        this.twins = new Twins(module, graph);
        List<Global> models = graph.roots().stream()
                .filter(root -> twins.model(root).equals(root))
                .toList();
        List<Set<Global>> members =
                Partition.of(graph, models).stream().map(graph::closure).toList();
        if (members.size() == 1 && graph.cost(members.get(0)) > 0.7 * graph.cost(graph.closure(graph.roots()))) {
            throw new StaysWhole("its exports share most of their code");
        }
        Set<Global> apartFromACaller = new HashSet<>();
        for (Set<Global> all : members) {
            Set<Global> withAllCallers = graph.calledOnlyBy(all);
            all.stream().filter(global -> !withAllCallers.contains(global)).forEach(apartFromACaller::add);
            all.forEach(global -> copies.merge(global, 1, Integer::sum));
        }
        for (Set<Global> all : members) {
            Set<Global> unshared = new HashSet<>();
            for (Global global : all) {
                if (staysInternal(global, !apartFromACaller.contains(global))) {
                    unshared.add(global);
                }
            }
            Path file = folder.resolve("piece" + pieces.size() + ".ll");
            pieces.add(new PieceWriter(module, graph, all, unshared).write(file));
        }
    }

    /** Writes the pieces of a module's text into a folder. The split depends on that text alone. */
    public static Split of(Path text, Path folder) throws IOException, StaysWhole {
        ModuleText module = ModuleText.open(text);
        try {
            return new Split(module, folder);
        } catch (IOException | StaysWhole | RuntimeException e) {
            module.close();
            throw e;
        }
    }

    private void requireSplittable() throws IOException, StaysWhole {
        for (Map.Entry<String, String> type : module.types().entrySet()) {
            if (ModuleWriter.isNumbered(type.getKey()) && type.getValue().endsWith(" opaque")) {
                throw new StaysWhole("it has a type with neither a name nor fields");
            }
        }
        for (Global global : module.globals()) {
            if (global.kind() == Global.Kind.IFUNC) {
                throw new StaysWhole(global + " is an ifunc");
            }
            if (global.spelling().equals("@printf") && !global.hasBody()) {
                throw new StaysWhole("LLVM numbers its calls of printf");
            }
            if (global.linkage() == Linkage.AVAILABLE_EXTERNALLY && graph.isAddressed(global)) {
                throw new StaysWhole("it takes the address of " + global + ", which another module defines too");
            }
            if (module.uses(global).takesBlockAddress()) {
                throw new StaysWhole(global + " takes the address of a label");
            }
        }
    }

    /**
     * Whether a function may stay internal, where LLVM knows all its callers. In a piece with only some of them, LLVM
     * would take the last one for the only one, and inline a function of any size.
     */
    private boolean staysInternal(Global global, boolean alwaysWithAllCallers) throws IOException {
        return global.isFunctionWithBody()
                && global.linkage().isLocal()
                && global.comdat().isEmpty()
                && !graph.isAddressed(global)
                // Copies of a cycle of calls cannot be told to be equal, so each would stay.
                && !(graph.isRecursive(global) && isInSeveralPieces(global))
                && (alwaysWithAllCallers
                        || graph.isInlinedAtItsOnlyCall(global)
                        || graph.isTiny(global)
                        || module.hasAttribute(global, "alwaysinline"));
    }

    private boolean isInSeveralPieces(Global global) {
        return copies.getOrDefault(global, 0) > 1;
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** About how many milliseconds a piece takes to optimize. */
    public long cost(Piece piece) {
        return 1000 * graph.cost(piece.originals().values()) / Partition.LARGEST_PIECE;
    }

    /** Joins the optimized text of each piece into one module. */
    public void join(List<Path> optimized, Path target) throws IOException, StaysWhole {
        try (Join join = new Join(module, graph, twins, this::isInSeveralPieces, target)) {
            for (int i = 0; i < pieces.size(); i++) {
                join.add(pieces.get(i), optimized.get(i));
            }
            join.write();
        }
    }

    @Override
    public void close() throws IOException {
        module.close();
    }
}
