package dev.rocmbitcode.llvm.split;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the optimizer made of a {@link Piece}, and what its names stand for in the library. */
final class OptimizedPiece implements Closeable {
    private static final Set<String> EXPECTED_METADATA =
            Set.of(ModuleFlag.LIST, Piece.COMPILE_UNITS, Piece.DEBUG_NODES);

    final ModuleText text;
    private final Piece piece;
    private final Map<Integer, Integer> debugNodes = new HashMap<>();

    OptimizedPiece(Piece piece, Path optimized) throws IOException {
        this.piece = piece;
        this.text = ModuleText.open(optimized);
    }

    /** Checks that the optimizer changed nothing but functions and their private data, and reads the debug nodes. */
    void check(ModuleText library) throws IOException {
        require(EXPECTED_METADATA.containsAll(text.namedMetadata().keySet()), "added metadata to the module");
        require(text.assemblyLines().isEmpty(), "added assembly to the module");
        require(piece.types().keySet().containsAll(text.types().values()), "changed a type");
        Set<Global> lost = new HashSet<>(piece.owned());
        for (Global global : text.globals()) {
            if (global.hasBody() && !global.linkage().isLocal()) {
                lost.remove(original(global));
            }
            if (original(global) == null
                    && !global.linkage().isLocal()
                    && !global.spelling().equals(Piece.NUMBERED_TYPES)) {
                Global namesake = library.find(global.spelling());
                require(
                        !global.hasBody()
                                && (namesake == null || !namesake.linkage().isLocal()),
                        "added " + global);
            }
        }
        require(lost.isEmpty(), "removed " + lost);
        List<Integer> nodes = text.nodesOf(Piece.DEBUG_NODES);
        require(nodes.size() == piece.debugNodes().size(), "removed debug information");
        for (int i = 0; i < nodes.size(); i++) {
            debugNodes.put(nodes.get(i), piece.debugNodes().get(i));
        }
    }

    private static void require(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw new IOException("the optimizer " + otherwise);
        }
    }

    /** The original in the library of a global in this piece, or null if the optimizer added the global. */
    @Nullable
    Global original(Global global) {
        return piece.originals().get(global.spelling());
    }

    String originalType(String spelling) {
        return requireNonNull(piece.types().get(text.types().get(spelling)));
    }

    /** The library's node that a distinct node of the debug information is a copy of, or null. */
    @Nullable
    Integer originalNode(int node) {
        return debugNodes.get(node);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
