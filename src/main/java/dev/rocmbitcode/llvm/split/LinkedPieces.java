package dev.rocmbitcode.llvm.split;

import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The pieces that a {@link Join} leaves to LLVM's linker. It takes a piece back once it needs more of it than declarations. */
final class LinkedPieces {
    private final List<Split.Result> left = new ArrayList<>();
    private final Map<Global, Split.Result> owners = new HashMap<>();
    private final long allBytes;

    LinkedPieces(List<Split.Result> results) {
        allBytes = bytes(results);
        for (Split.Result result : results) {
            if (result.bitcode().isPresent()) {
                left.add(result);
                result.piece().owned().forEach(function -> owners.put(function, result));
            }
        }
    }

    private static long bytes(List<Split.Result> results) {
        return results.stream()
                .mapToLong(result -> result.text().toFile().length())
                .sum();
    }

    /** Whether one of the pieces owns a function. */
    boolean own(Global function) {
        return owners.containsKey(function);
    }

    /** Gives up the piece that owns a function, if it is among these. */
    List<Split.Result> takeBack(Global function) {
        Split.Result owner = owners.get(function);
        return takeBack(owner == null ? List.of() : List.of(owner));
    }

    /** Gives up all pieces if they are less than half of the code. The linker would then cost more than it saves, as it reads and writes the rest again. */
    List<Split.Result> takeBackIfFew() {
        return takeBack(2 * bytes(left) < allBytes ? List.copyOf(left) : List.of());
    }

    private List<Split.Result> takeBack(List<Split.Result> results) {
        for (Split.Result result : results) {
            left.remove(result);
            owners.keySet().removeAll(result.piece().owned());
        }
        return results;
    }

    /** The library's internal variables that the pieces may name. */
    Set<Global> variables() {
        Set<Global> variables = new HashSet<>();
        for (Split.Result result : left) {
            for (String name : result.piece().exports().usable()) {
                Global global = result.piece().originals().get(Names.global(name));
                if (global != null && global.linkage().isLocal()) {
                    variables.add(global);
                }
            }
        }
        return variables;
    }

    List<Path> bitcode() {
        return left.stream().flatMap(result -> result.bitcode().stream()).toList();
    }
}
