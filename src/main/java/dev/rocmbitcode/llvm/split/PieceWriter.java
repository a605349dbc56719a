package dev.rocmbitcode.llvm.split;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Global;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.ModuleText;
import dev.rocmbitcode.llvm.ir.ModuleWriter;
import dev.rocmbitcode.llvm.ir.Renaming;
import dev.rocmbitcode.llvm.ir.UniqueNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes one {@link Piece}, with the linkage that its {@link Ownership} calls for on each member. */
final class PieceWriter implements ModuleWriter.Names {
    /** These lists lead to all of a source's debug information, and the optimizer needs none of them. */
    private static final Pattern UNIT_LISTS =
            Pattern.compile(", (?:enums|retainedTypes|globals|imports|macros): !\\d+");

    private static final Pattern PLACEMENT = Pattern.compile(", (?:section \"[^\"]*\"|align \\d+)");
    private static final Pattern DEBUG_INFO = Pattern.compile(", !dbg !\\d+");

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

    private static boolean keepsItsName(Global global) {
        return !global.linkage().isLocal() || global.comdat().isPresent();
    }

    Piece write(Path file) throws IOException, StaysWhole {
        try (ModuleWriter out = new ModuleWriter(module, file)) {
            ModuleWriter.Source source = out.from(module, this);
            out.verbatim(module.types().keySet().stream()
                    .filter(ModuleWriter::isNumbered)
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
            return new Piece(file, originals, owned, out.finish(), debugNodes);
        }
    }

    private void write(Global global, Ownership ownership, ModuleWriter.Source source) throws IOException {
        String front = module.front(global);
        String back = DEBUG_INFO.matcher(module.back(global)).replaceAll("");
        Linkage linkage = global.linkage();
        if (ownership == Ownership.OWNED) {
            source.global(global, Global.relinked(front, linkage.pinned()), back);
        } else if (ownership == Ownership.COPIED && !linkage.isReplaceable()) {
            source.withoutComdat(global, Global.relinked(front, Linkage.AVAILABLE_EXTERNALLY), back);
        } else if (graph.isOpaque(global)) {
            source.text(Global.declared(front)
                    + module.type(global)
                    + PLACEMENT.matcher(back).results().map(MatchResult::group).collect(joining())
                    + "\n");
        } else {
            // The copy of a weak function stays weak, so LLVM neither inlines it nor learns from it.
            source.global(global, front, back);
        }
    }

    @Override
    public String global(String spelling, Renaming.Use use) {
        return requireNonNull(inPiece(spelling), spelling);
    }

    /** Only debug information may lose a reference. A list of possible callees that lacked one would be a false promise. */
    @Override
    public String ifWritten(String spelling) {
        String written = inPiece(spelling);
        if (written == null && !inDebugNode) {
            namedButAbsent = spelling;
        }
        return requireNonNullElse(written, ModuleWriter.LEFT_OUT);
    }

    private @Nullable String inPiece(String spelling) {
        return spellings.get(
                graph.resolved(requireNonNull(module.find(spelling))).spelling());
    }

    @Override
    public String node(int number, String line) {
        inDebugNode =
                !line.startsWith(" = !{", line.indexOf(' ')) && !line.startsWith(" = distinct !{", line.indexOf(' '));
        if (line.startsWith(" = distinct !DI", line.indexOf(' '))) {
            debugNodes.add(number);
            if (line.startsWith(" = distinct !DICompileUnit(", line.indexOf(' '))) {
                compileUnits.add(number);
                return UNIT_LISTS.matcher(line).replaceAll("");
            }
        }
        return line;
    }
}
