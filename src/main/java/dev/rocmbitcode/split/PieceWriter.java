package dev.rocmbitcode.split;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.Linkage;
import dev.rocmbitcode.ir.ModuleFlag;
import dev.rocmbitcode.ir.ModuleText;
import dev.rocmbitcode.ir.ModuleWriter;
import dev.rocmbitcode.ir.Renaming;
import dev.rocmbitcode.ir.UniqueNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes one {@link Piece}. What it shares with other pieces is made visible in it, so that the optimizer may read and
 * inline that, but assumes nothing about its other users. {@link Join} makes it internal again.
 */
final class PieceWriter implements ModuleWriter.Names {
    /** These lists lead to all of a source's debug information, and the optimizer needs none of them. */
    private static final Pattern UNIT_LISTS =
            Pattern.compile(", (?:enums|retainedTypes|globals|imports|macros): !\\d+");

    private static final Pattern PLACEMENT = Pattern.compile(", (?:section \"[^\"]*\"|align \\d+)");
    private static final Pattern DEBUG_INFO = Pattern.compile(", !dbg !\\d+");

    private final ModuleText module;
    private final UseGraph graph;
    private final Set<Global> members;
    private final Set<Global> unshared;
    private final Map<String, String> spellings = new HashMap<>();
    private final Map<String, Global> originals = new HashMap<>();
    private final List<Integer> debugNodes = new ArrayList<>();
    private final List<Integer> compileUnits = new ArrayList<>();

    /** {@code unshared} are the functions that stay internal, of which each piece has a copy of its own. */
    PieceWriter(ModuleText module, UseGraph graph, Set<Global> members, Set<Global> unshared) {
        this.module = module;
        this.graph = graph;
        this.members = members;
        this.unshared = unshared;
        UniqueNames names = new UniqueNames(spelling -> {
            Global namesake = module.find(spelling);
            return namesake != null && keepsItsName(namesake);
        });
        for (Global global : members) {
            String spelling = keepsItsName(global) ? global.spelling() : names.like(global.spelling());
            spellings.put(global.spelling(), spelling);
            originals.put(spelling, global);
        }
    }

    private static boolean keepsItsName(Global global) {
        return !global.linkage().isLocal() || global.comdat().isPresent();
    }

    Piece write(Path file) throws IOException {
        try (ModuleWriter out = new ModuleWriter(module, file)) {
            ModuleWriter.Source source = out.from(module, this);
            out.verbatim(module.types().keySet().stream()
                    .filter(ModuleWriter::isNumbered)
                    .collect(joining(", ", Piece.NUMBERED_TYPES + " = addrspace(1) global {", "} poison")));
            for (Global global : members) {
                write(global, source);
            }
            out.namedMetadata(ModuleFlag.LIST, source.nodes(module.nodesOf(ModuleFlag.LIST)));
            out.writeNodes();
            out.namedMetadata(Piece.COMPILE_UNITS, source.nodes(compileUnits));
            out.namedMetadata(Piece.DEBUG_NODES, source.nodes(debugNodes));
            return new Piece(file, originals, out.finish(), debugNodes);
        }
    }

    private void write(Global global, ModuleWriter.Source source) throws IOException {
        String front = module.front(global);
        if (global.hasBody() && global.linkage().isDiscardable() && !unshared.contains(global)) {
            front = Global.relinked(front, global.linkage().pinned());
        }
        String back = module.back(global);
        if (graph.isOpaque(global)) {
            // The real value would bring along all that it points to.
            source.text(front
                    + module.type(global)
                    + (global.linkage() == Linkage.COMMON ? " zeroinitializer" : " poison")
                    + PLACEMENT.matcher(back).results().map(MatchResult::group).collect(joining())
                    + "\n");
        } else {
            source.global(
                    global,
                    graph.isReadOnly(global) ? asConstant(front) : front,
                    back.isEmpty() ? back : DEBUG_INFO.matcher(back).replaceAll(""));
        }
    }

    /** A variable's front, with its last word changed. */
    static String asConstant(String front) {
        return front.substring(0, front.length() - "global ".length()) + "constant ";
    }

    @Override
    public String global(String spelling, Renaming.Use use) {
        return requireNonNull(spellings.get(spelling), spelling);
    }

    @Override
    public String ifWritten(String spelling) {
        return spellings.getOrDefault(spelling, ModuleWriter.LEFT_OUT);
    }

    @Override
    public String node(int number, String line) {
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
