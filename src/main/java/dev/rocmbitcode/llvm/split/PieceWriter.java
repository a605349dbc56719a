package dev.rocmbitcode.llvm.split;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.edit.ModuleWriter;
import dev.rocmbitcode.llvm.ir.edit.UniqueNames;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Metadata;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one {@link Piece}, with the linkage that its {@link Ownership} calls for on each member. */
final class PieceWriter implements ModuleWriter.Naming {
    /** These lists lead to all of a source's debug information, and the optimizer needs none of them. */
    private static final Set<String> UNIT_LISTS = Set.of("enums", "retainedTypes", "globals", "imports", "macros");

    private final ModuleText module;
    private final UseGraph graph;
    private final Map<Global, Ownership> members;
    private final Map<String, String> spellings = new HashMap<>();
    private final Map<String, Global> originals = new HashMap<>();
    private final List<Integer> debugNodes = new ArrayList<>();
    private final List<Integer> compileUnits = new ArrayList<>();

    private boolean inDebugNode;
    private @Nullable String namedButAbsent;

    PieceWriter(ModuleText module, UseGraph graph, Map<Global, Ownership> members) {
        this.module = module;
        this.graph = graph;
        this.members = members;
        UniqueNames names = new UniqueNames(spelling -> {
            Global namesake = module.find(spelling);
            return namesake != null && keepsItsName(namesake);
        });
        for (Global global : members.keySet()) {
            String spelling = keepsItsName(global) ? global.spelling() : names.like(global.spelling());
            spellings.put(global.spelling(), spelling);
            originals.put(spelling, global);
        }
    }

    private boolean keepsItsName(Global global) {
        return !global.linkage().isLocal() || global.comdat().isPresent() || graph.isPlainShared(global);
    }

    Piece write(Path file) throws IOException, StaysWhole {
        try (ModuleWriter out = new ModuleWriter(module, file)) {
            ModuleWriter.Origin source = out.from(module, this);
            out.verbatim(module.types().keySet().stream()
                    .filter(Names::isNumbered)
                    .collect(joining(", ", Piece.NUMBERED_TYPES + " = addrspace(1) global {", "} poison")));
            for (Map.Entry<Global, Ownership> member : members.entrySet()) {
                write(member.getKey(), member.getValue(), source);
            }
            out.namedMetadata(ModuleFlag.LIST, source.nodes(module.nodesOf(ModuleFlag.LIST)));
            out.writeNodes();
            out.namedMetadata(Piece.COMPILE_UNITS, source.nodes(compileUnits));
            out.namedMetadata(Piece.DEBUG_NODES, source.nodes(debugNodes));
            if (namedButAbsent != null) {
                throw new StaysWhole("its metadata names " + namedButAbsent + " where the code does not");
            }
            Set<Global> owned = new HashSet<>(members.keySet());
            owned.removeIf(global -> members.get(global) != Ownership.OWNED);
            // The linker would give the library a copy of the debug information for each piece.
            PieceExports exports = debugNodes.isEmpty()
                    ? PieceExports.of(graph, members)
                    : PieceExports.none("it has debug information");
            return new Piece(file, originals, owned, out.finish(), debugNodes, exports);
        }
    }

    private void write(Global global, Ownership ownership, ModuleWriter.Origin source) {
        Header header = global.symbol().isFunction()
                ? module.header(global)
                : module.header(global).without("!dbg");
        if (ownership == Ownership.OWNED) {
            source.global(header.linked(global.linkage().pinned()));
        } else if (ownership == Ownership.COPIED && !global.linkage().isReplaceable()) {
            source.global(header.without("comdat").linked(Linkage.AVAILABLE_EXTERNALLY));
        } else if (graph.isPlainShared(global) && !global.linkage().isLocal()) {
            // Each user has its own definition, as in the sources, and a link makes one variable of them.
            source.global(header);
        } else if (graph.isOpaque(global)) {
            source.text(header.declaration());
        } else {
            // The copy of a weak function stays weak, so LLVM neither inlines it nor learns from it.
            source.global(header);
        }
    }

    @Override
    public String global(String spelling, Renaming.Use use) {
        return requireNonNull(inPiece(spelling), spelling);
    }

    /** Only debug information may lose a reference. A list of possible callees that lacked a function would be a false promise. */
    @Override
    public String ifWritten(String spelling) {
        if (module.find(spelling) == null) {
            return ModuleWriter.LEFT_OUT;
        }
        String written = inPiece(spelling);
        if (written == null && !inDebugNode) {
            namedButAbsent = spelling;
        }
        return requireNonNullElse(written, ModuleWriter.LEFT_OUT);
    }

    private @Nullable String inPiece(String spelling) {
        return spellings.get(module.finalDefinition(module.get(spelling)).spelling());
    }

    @Override
    public Fragment node(int number, Metadata node) {
        inDebugNode = !node.kind().isEmpty();
        if (inDebugNode && node.isDistinct()) {
            debugNodes.add(number);
            if (node.kind().equals("DICompileUnit")) {
                compileUnits.add(number);
                return node.without(UNIT_LISTS);
            }
        }
        return node.line();
    }
}
