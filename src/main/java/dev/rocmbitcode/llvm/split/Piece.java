package dev.rocmbitcode.llvm.split;

import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A module of its own with some of the roots, and a copy of all that they need. Its text depends on nothing else in the
 * library.
 *
 * @param originals the library's global for each spelling in the piece
 * @param owned the functions whose definitions the result takes from this piece
 * @param types the library's spelling of each type, by the line that defines it in the piece
 * @param debugNodes the library's number for each node that {@link #DEBUG_NODES} lists in the piece
 */
public record Piece(
        Path text,
        Map<String, Global> originals,
        Set<Global> owned,
        Map<Fragment, String> types,
        List<Integer> debugNodes,
        PieceExports exports) {
    /** Lists the distinct nodes of the debug information, so that they can be recognized after optimization. */
    static final String DEBUG_NODES = "rocm.bitcode.debug.nodes";

    /** A variable that uses the types that have only a number, in order, so that LLVM keeps their numbers. */
    static final String NUMBERED_TYPES = "@rocm.bitcode.types";

    static final String COMPILE_UNITS = "llvm.dbg.cu";
}
