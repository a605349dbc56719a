package dev.rocmbitcode.split;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.ModuleText;
import dev.rocmbitcode.ir.ModuleWriter;
import dev.rocmbitcode.ir.Renaming;
import dev.rocmbitcode.ir.UniqueNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Names the internal functions and tables that are left in the optimized pieces. Several pieces may hold a copy of one
 * function, and the copies that have come out equal get the same name.
 */
final class PrivateCopies {
    private final ModuleText library;
    private final Predicate<Global> inSeveralPieces;
    private final Path scratch;
    private final UniqueNames freshNames;
    private final Set<Global> namedOriginals = new HashSet<>();
    private final Map<Global, Name> names = new HashMap<>();
    private final Map<String, Name> byDigest = new HashMap<>();
    private final Set<Global> beingCompared = new HashSet<>();

    /** A copy's name, and whether an unequal copy of the same function has been named before. */
    record Name(String spelling, boolean secondCopy) {}

    PrivateCopies(ModuleText library, Predicate<Global> inSeveralPieces, Path scratch) {
        this.library = library;
        this.inSeveralPieces = inSeveralPieces;
        this.scratch = scratch;
        this.freshNames = new UniqueNames(spelling -> library.find(spelling) != null);
    }

    Name name(OptimizedPiece piece, Global global) throws IOException {
        Global original = piece.original(global);
        if (original != null && inSeveralPieces.test(original) && beingCompared.add(global)) {
            String digest = original + digest(piece, global);
            // A function that calls itself has got a name of its own meanwhile.
            if (!names.containsKey(global)) {
                names.put(global, byDigest.computeIfAbsent(digest, key -> next(global, original)));
            }
        }
        return names.computeIfAbsent(global, key -> next(global, original));
    }

    private Name next(Global global, @Nullable Global original) {
        return original != null && namedOriginals.add(original)
                ? new Name(original.spelling(), false)
                : new Name(freshNames.like(global.spelling()), original != null);
    }

    /** The digest of a module that holds only this function, in which nothing depends on the piece. */
    private String digest(OptimizedPiece piece, Global function) throws IOException {
        Map<String, String> spellings = new HashMap<>();
        for (Global used : piece.text.uses(function).all()) {
            spellings.put(
                    used.spelling(),
                    used.linkage().isLocal()
                            ? name(piece, used).spelling()
                            : requireNonNullElse(piece.original(used), used).spelling());
        }
        try (ModuleWriter alone = new ModuleWriter(library, scratch)) {
            ModuleWriter.Names named = new ModuleWriter.Names() {
                @Override
                public String global(String spelling, Renaming.Use use) {
                    return spellings.getOrDefault(spelling, "@self");
                }

                @Override
                public String type(String spelling) {
                    return piece.originalType(spelling);
                }
            };
            alone.from(piece.text, named).global(function);
            alone.finish();
        }
        return Sha256.of(scratch);
    }
}
