package dev.rocmbitcode.llvm.split;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import dev.rocmbitcode.llvm.ir.edit.UniqueNames;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A module, cut into pieces by the rule in {@link Ownership}.
 *
 * <p>Only functions are optimized in pieces. Variables, aliases, constructors and the module's own metadata are taken
 * from the original when the pieces are joined, so there is always one of each.
 */
public final class Split implements Closeable {

    private final ModuleText module;
    private final UseGraph graph;
    private final List<Piece> pieces = new ArrayList<>();

    private Split(ModuleText module, Path folder) throws IOException, StaysWhole {
        this.module = module;
        this.graph = new UseGraph(module);
        if (Partition.isSmall(graph)) {
            throw new StaysWhole("it is small");
        }
        requireSplittable();
        List<List<Global>> roots = Partition.of(graph);
        if (roots.size() == 1) {
            throw new StaysWhole("its exports share most of their code");
        }
        nameSharedVariables();
        for (Map<Global, Ownership> members : Ownership.of(graph, roots)) {
            pieces.add(new PieceWriter(module, graph, members).write(folder.resolve("piece" + pieces.size() + ".ll")));
        }
    }

    /** Writes the pieces of a module into a folder, and takes over closing the module. The split depends on the module alone. */
    public static Split of(ModuleText module, Path folder) throws IOException, StaysWhole {
        try {
            return new Split(module, folder);
        } catch (IOException | StaysWhole | RuntimeException e) {
            module.close();
            throw e;
        }
    }

    private void requireSplittable() throws StaysWhole {
        for (String type : module.types().keySet()) {
            if (Names.isNumbered(type) && module.type(type).equals(Type.OPAQUE)) {
                throw new StaysWhole("it has a type with neither a name nor fields");
            }
        }
        for (Global global : module.globals()) {
            if (global.symbol().kind() == Symbol.Kind.IFUNC) {
                throw new StaysWhole(global + " is an ifunc");
            }
            if (module.finalDefinition(global).symbol().isAlias()) {
                throw new StaysWhole("the alias " + global + " is weak, or is not just another name");
            }
            if (global.name().equals("printf") && !global.hasBody()) {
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

    /** These have one name in all pieces. Linking has told namesakes apart by a number that any edit may shift. */
    private void nameSharedVariables() {
        UniqueNames names = new UniqueNames(spelling -> module.find(spelling) != null);
        Map<Global, String> spellings = new HashMap<>();
        for (Global global : module.globals()) {
            String stem = UniqueNames.stem("@" + global.name()).substring(1);
            if (global.linkage().isLocal() && graph.isPlainShared(global) && !stem.equals(global.name())) {
                spellings.put(global, names.like(Names.global(stem + ".shared")));
            }
        }
        module.editor().name(spellings);
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** About how many milliseconds a piece takes to optimize. */
    public long cost(Piece piece) {
        return 1000 * graph.cost(piece.originals().values()) / Partition.LARGEST_PIECE;
    }

    /**
     * What the optimizer made of a piece.
     *
     * @param bitcode what {@link PieceExports#write} made of the text, assembled
     */
    public record Result(Piece piece, Path text, Optional<Path> bitcode) {}

    /**
     * Joins the pieces into one module's text, but for those that it leaves to LLVM's linker. Returns the bitcode of those.
     *
     * @param flag the node of one more module flag
     * @param variables gets the internal variables that such pieces use. They are visible there, for the linker to make internal again
     */
    public List<Path> join(List<Result> results, Optional<String> flag, Path target, Path variables)
            throws IOException {
        try (Join join = new Join(module, graph, results, target)) {
            return join.write(flag, variables);
        } catch (Join.NamedInMetadata tooLate) {
            return join(
                    results.stream()
                            .map(result -> new Result(result.piece(), result.text(), Optional.empty()))
                            .toList(),
                    flag,
                    target,
                    variables);
        }
    }

    @Override
    public void close() throws IOException {
        module.close();
    }
}
