package dev.rocmbitcode.split;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.ModuleFlag;
import dev.rocmbitcode.ir.ModuleText;
import dev.rocmbitcode.ir.ModuleWriter;
import dev.rocmbitcode.ir.Renaming;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes one module from the optimized pieces. It starts from the library's visible symbols and follows references, so
 * that a function that was inlined everywhere is left out, and one that several pieces hold is written once.
 */
final class Join implements Closeable {
    private static final Pattern ALIGNMENT = Pattern.compile(", align (\\d+)");

    /** Linking repeats these for each source. */
    private static final Set<String> REPEATED_METADATA = Set.of("llvm.ident", "opencl.ocl.version");

    private final ModuleText library;
    private final UseGraph graph;
    private final Twins twins;
    private final ModuleWriter out;
    private final ModuleWriter.Source librarySource;
    private final List<PieceNames> pieces = new ArrayList<>();
    private final Map<String, List<Global>> comdats = new HashMap<>();

    /** For each shared function of the library, the optimized copy to write. */
    private final Map<Global, Copy> functions = new HashMap<>();

    /** The optimizer may raise a variable's alignment, and then rely on it. */
    private final Map<Global, Long> alignments = new HashMap<>();

    private final Set<String> written = new HashSet<>();
    private final Deque<Writing> pending = new ArrayDeque<>();
    private final PrivateCopies privateCopies;

    private record Copy(PieceNames piece, Global global) {}

    private interface Writing {
        void run() throws IOException;
    }

    Join(ModuleText library, UseGraph graph, Twins twins, Predicate<Global> inSeveralPieces, Path target)
            throws IOException {
        this.library = library;
        this.graph = graph;
        this.twins = twins;
        privateCopies = new PrivateCopies(library, inSeveralPieces, target.resolveSibling("copy.ll"));
        out = new ModuleWriter(library, target);
        librarySource = out.from(library, new ModuleWriter.Names() {
            @Override
            public String global(String spelling, Renaming.Use use) {
                return need(requireNonNull(library.find(spelling)));
            }

            @Override
            public String ifWritten(String spelling) {
                return written.contains(spelling) ? spelling : ModuleWriter.LEFT_OUT;
            }
        });
    }

    void add(Piece piece, Path optimized) throws IOException, StaysWhole {
        PieceNames names = new PieceNames(new OptimizedPiece(piece, optimized));
        pieces.add(names);
        names.piece.check(library);
        for (Global global : names.piece.text.globals()) {
            Global original = names.piece.original(global);
            if (original == null || global.linkage().isLocal()) {
                continue;
            }
            if (global.kind() == Global.Kind.FUNCTION) {
                functions.putIfAbsent(original, new Copy(names, global));
            } else {
                alignments.merge(original, alignment(names.piece.text.back(global)), Math::max);
            }
        }
    }

    void write() throws IOException, StaysWhole {
        for (Global root : graph.roots()) {
            Copy copy = functions.get(twins.model(root));
            if (copy == null || !copy.global().hasBody()) {
                throw new StaysWhole("the optimizer removed " + root);
            }
        }
        for (String line : library.assembly()) {
            out.verbatim(line);
        }
        for (Global global : library.globals()) {
            global.comdat()
                    .ifPresent(name -> comdats.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(global));
        }
        library.globals().stream().filter(Global::isRoot).forEach(this::need);
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
        for (String name : library.namedMetadata()) {
            List<Integer> nodes = librarySource.nodes(library.nodesOf(name));
            out.namedMetadata(name, REPEATED_METADATA.contains(name) ? new LinkedHashSet<>(nodes) : nodes);
        }
        out.namedMetadata(ModuleFlag.LIST, addedFlags());
        out.finish();
    }

    /** The module flags that the optimizer set, as it does when it tracks assignments for a debugger. */
    private List<Integer> addedFlags() throws IOException, StaysWhole {
        Set<String> own = new HashSet<>();
        library.flags().values().forEach(flag -> own.add(flag.key()));
        Map<String, String> values = new HashMap<>();
        List<Integer> nodes = new ArrayList<>();
        for (PieceNames names : pieces) {
            for (Map.Entry<Integer, ModuleFlag> entry : names.piece.text.flags().entrySet()) {
                ModuleFlag flag = entry.getValue();
                if (own.contains(flag.key())) {
                    continue;
                }
                if (values.putIfAbsent(flag.key(), flag.value()) == null) {
                    nodes.add(names.source.node(entry.getKey()));
                }
                if (flag.value().startsWith("!") || !flag.value().equals(values.get(flag.key()))) {
                    throw new StaysWhole("the optimizer sets the module flag " + flag.key() + " from the code");
                }
            }
        }
        return nodes;
    }

    /** Has a global of the library written, with the rest of its comdat, and returns its spelling. */
    private String need(Global global) {
        if (written.add(global.spelling())) {
            Copy copy = functions.getOrDefault(global, functions.get(twins.model(global)));
            pending.add(() -> {
                if (copy == null) {
                    writeOriginal(global);
                } else {
                    writeShared(global, copy);
                }
            });
            global.comdat().map(comdats::get).ifPresent(members -> members.forEach(this::need));
        }
        return global.spelling();
    }

    private void writeOriginal(Global global) throws IOException {
        String front = library.front(global);
        String back = library.back(global);
        long raised = alignments.getOrDefault(global, 0L);
        if (raised > alignment(back)) {
            back = ", align " + raised + ALIGNMENT.matcher(back).replaceFirst("");
        }
        librarySource.global(global, graph.isReadOnly(global) ? PieceWriter.asConstant(front) : front, back);
    }

    private static long alignment(String back) {
        Matcher alignment = ALIGNMENT.matcher(back);
        return alignment.find() ? Long.parseLong(alignment.group(1)) : 0;
    }

    private void writeShared(Global original, Copy copy) throws IOException {
        String front = copy.piece().piece.text.front(copy.global());
        if (copy.global().hasBody() && original.linkage().isDiscardable()) {
            front = Global.relinked(front, original.linkage());
        }
        // The optimizer saw that this piece does not compare the address, but another piece may.
        if (graph.isAddressed(original) && !library.front(original).contains(") local_unnamed_addr")) {
            front = front.replace(") local_unnamed_addr", ")");
        }
        original.comdat().ifPresent(out::comdat);
        PieceNames names = copy.piece();
        names.counterparts =
                original.equals(names.piece.original(copy.global())) ? Map.of() : twins.counterparts(original);
        names.source.global(copy.global(), front, "");
        names.counterparts = Map.of();
    }

    @Override
    public void close() throws IOException {
        for (PieceNames names : pieces) {
            names.piece.close();
        }
        out.close();
    }

    /** How the names in one optimized piece are written. */
    private final class PieceNames implements ModuleWriter.Names {
        private final OptimizedPiece piece;
        private final ModuleWriter.Source source;
        private final Map<Global, String> locals = new HashMap<>();
        private ModuleWriter.@Nullable Source secondCopies;

        /** While a twin is written from its model, the functions to put in place of the model's. */
        private Map<Global, Global> counterparts = Map.of();

        PieceNames(OptimizedPiece piece) {
            this.piece = piece;
            this.source = out.from(piece.text, this);
        }

        @Override
        public String global(String spelling, Renaming.Use use) throws IOException {
            Global global = requireNonNull(piece.text.find(spelling));
            if (global.linkage().isLocal()) {
                return local(global);
            }
            Global original = inLibrary(global);
            if (original != null) {
                return need(use == Renaming.Use.CALL ? counterparts.getOrDefault(original, original) : original);
            }
            if (written.add(spelling)) {
                pending.add(() -> source.global(global));
            }
            return spelling;
        }

        /** The optimizer may add a call of a function that the library has and the piece did not. */
        private @Nullable Global inLibrary(Global global) {
            Global original = piece.original(global);
            return original == null ? library.find(global.spelling()) : original;
        }

        /** Has an internal function or table of this piece written, unless an equal copy from another one is. */
        private String local(Global global) throws IOException {
            String name = locals.get(global);
            if (name == null) {
                PrivateCopies.Name given = privateCopies.name(piece, global);
                name = given.spelling();
                locals.put(global, name);
                if (written.add(name)) {
                    pending.add(() -> (given.secondCopy() ? secondCopies() : source).global(global));
                }
            }
            return name;
        }

        /** The source for a second, unequal copy of a function, which must have debug information of its own. */
        private ModuleWriter.Source secondCopies() {
            if (secondCopies == null) {
                Set<Integer> units = new HashSet<>(piece.text.nodesOf(Piece.COMPILE_UNITS));
                secondCopies = out.from(piece.text, new ModuleWriter.Names() {
                    @Override
                    public String global(String spelling, Renaming.Use use) throws IOException {
                        return PieceNames.this.global(spelling, use);
                    }

                    @Override
                    public String type(String spelling) {
                        return piece.originalType(spelling);
                    }

                    @Override
                    public OptionalInt sameAs(int node) {
                        return units.contains(node) ? PieceNames.this.sameAs(node) : OptionalInt.empty();
                    }
                });
            }
            return secondCopies;
        }

        @Override
        public String ifWritten(String spelling) {
            Global global = requireNonNull(piece.text.find(spelling));
            if (global.linkage().isLocal()) {
                return locals.getOrDefault(global, ModuleWriter.LEFT_OUT);
            }
            String name = requireNonNullElse(inLibrary(global), global).spelling();
            return written.contains(name) ? name : ModuleWriter.LEFT_OUT;
        }

        @Override
        public String type(String spelling) {
            return piece.originalType(spelling);
        }

        @Override
        public OptionalInt sameAs(int node) {
            Integer original = piece.originalNode(node);
            return original == null ? OptionalInt.empty() : OptionalInt.of(librarySource.node(original));
        }
    }
}
