package dev.rocmbitcode.llvm.split;

import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.edit.ModuleWriter;
import dev.rocmbitcode.llvm.ir.edit.UniqueNames;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes one module from the optimized pieces, with each function from the piece that owns it. It starts from the
 * library's visible symbols and follows references, so that a function that was inlined everywhere is left out.
 * What {@link LinkedPieces} define is only declared.
 */
final class Join implements Closeable {

    /** Linking repeats these for each source. */
    private static final Set<String> REPEATED_METADATA = Set.of("llvm.ident", "opencl.ocl.version");

    private final ModuleText library;
    private final UseGraph graph;
    private final ModuleWriter out;
    private final ModuleWriter.Origin librarySource;
    private final List<PieceNames> pieces = new ArrayList<>();
    private final List<Split.Result> results;
    private final LinkedPieces linked;

    /** The optimized definition of each function that is not private to a piece. */
    private final Map<Global, Definition> functions = new HashMap<>();

    private final Set<String> written = new HashSet<>();
    private final Deque<Step> pending = new ArrayDeque<>();

    /** These are written last, when it is known which pieces the linker gets. */
    private final Map<Global, Definition> declarations = new LinkedHashMap<>();

    private final List<Global> sharedVariables = new ArrayList<>();

    private final UniqueNames freshNames;

    private record Definition(PieceNames piece, Global global) {}

    private interface Step {
        void run() throws IOException;
    }

    /** Metadata is written last, and has named a global that only a linked piece has. */
    static final class NamedInMetadata extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Join(ModuleText library, UseGraph graph, List<Split.Result> results, Path target) throws IOException {
        this.results = results;
        linked = new LinkedPieces(results);
        this.library = library;
        this.graph = graph;
        freshNames = new UniqueNames(spelling -> library.find(spelling) != null);
        out = new ModuleWriter(library, target);
        librarySource = out.from(library, new ModuleWriter.Naming() {
            @Override
            public String global(String spelling, Renaming.Use use) {
                return need(library.get(spelling));
            }

            @Override
            public String ifWritten(String spelling) {
                Global global = library.find(spelling);
                return global == null ? ModuleWriter.LEFT_OUT : inMetadata(global);
            }
        });
    }

    private void read(List<Split.Result> some) throws IOException {
        for (Split.Result result : some) {
            read(result.piece(), result.text());
        }
    }

    private void read(Piece piece, Path optimized) throws IOException {
        PieceNames names = new PieceNames(new OptimizedPiece(piece, optimized));
        pieces.add(names);
        names.piece.check(library);
        for (Global global : names.piece.text.globals()) {
            Global original = names.piece.original(global);
            // No piece owns a function that another module defines. Optimizing has left its declaration.
            if (original != null
                    && (piece.owned().contains(original) || original.linkage() == Linkage.AVAILABLE_EXTERNALLY)) {
                functions.putIfAbsent(original, new Definition(names, global));
            }
        }
    }

    /** See {@link Split#join}. */
    List<Path> write(Optional<String> flag, Path variables) throws IOException {
        for (String line : library.assemblyLines()) {
            out.verbatim(line);
        }
        read(results.stream().filter(result -> result.bitcode().isEmpty()).toList());
        writeRoots();
        declarations.forEach((function, declaration) -> {
            if (written.add(function.spelling())) {
                declaration.piece().source.global(declaration.global());
            }
        });
        writeSharedVariables(variables);
        for (String name : library.namedMetadata().keySet()) {
            List<Integer> nodes = librarySource.nodes(library.nodesOf(name));
            out.namedMetadata(name, REPEATED_METADATA.contains(name) ? new LinkedHashSet<>(nodes) : nodes);
        }
        List<Integer> flags = addedFlags();
        if (flag.isPresent()) {
            flags.add(out.newNode(flag.get()));
        }
        out.namedMetadata(ModuleFlag.LIST, flags);
        out.finish();
        return linked.bitcode();
    }

    /** Writes all that the roots need. That may take a piece back, whose roots then follow. */
    private void writeRoots() throws IOException {
        for (int known = -1; known < pieces.size(); ) {
            read(linked.takeBackIfFew());
            known = pieces.size();
            library.globals().stream()
                    .filter(global -> global.isRoot() && !linked.own(global))
                    .forEach(this::need);
            while (!pending.isEmpty()) {
                pending.remove().run();
            }
        }
    }

    private void writeSharedVariables(Path target) throws IOException {
        Set<Global> apart = linked.variables();
        for (Global variable : sharedVariables) {
            if (apart.contains(variable)) {
                librarySource.text(library.header(variable).declaration());
            } else {
                librarySource.global(variable);
            }
        }
        try (ModuleWriter variables = new ModuleWriter(library, target)) {
            ModuleWriter.Origin source = variables.from(library, (spelling, use) -> spelling);
            library.globals().stream()
                    .filter(apart::contains)
                    .forEach(variable -> source.global(library.header(variable).linked(Linkage.EXTERNAL)));
            variables.finish();
        }
    }

    private String inMetadata(Global global) {
        if (written.contains(global.spelling())) {
            return global.spelling();
        }
        if (linked.own(global) || linked.variables().contains(global)) {
            throw new NamedInMetadata();
        }
        return ModuleWriter.LEFT_OUT;
    }

    /** The module flags that the optimizer set, as it does when it tracks assignments for a debugger. */
    private List<Integer> addedFlags() throws IOException {
        Set<String> own = new HashSet<>();
        library.flags().forEach(flag -> own.add(flag.key()));
        Map<String, Optional<String>> values = new HashMap<>();
        List<Integer> nodes = new ArrayList<>();
        for (PieceNames names : pieces) {
            for (ModuleFlag flag : names.piece.text.flags()) {
                if (own.contains(flag.key())) {
                    continue;
                }
                if (values.putIfAbsent(flag.key(), flag.value()) == null) {
                    nodes.add(names.source.node(flag.node()));
                }
                if (flag.value().isEmpty() || !flag.value().equals(values.get(flag.key()))) {
                    throw new IOException("the optimizer sets the module flag " + flag.key() + " from the code");
                }
            }
        }
        return nodes;
    }

    /** Queues a global of the library for writing, with the rest of its comdat, and returns its spelling. */
    private String need(Global global) {
        if (written.add(global.spelling())) {
            pending.add(() -> write(global));
            graph.comdatOf(global).forEach(this::need);
        }
        return global.spelling();
    }

    private void write(Global global) throws IOException {
        read(linked.takeBack(global));
        Definition definition = functions.get(global);
        if (definition != null) {
            write(global, definition);
        } else if (graph.isPlainShared(global) && global.linkage().isLocal()) {
            sharedVariables.add(global);
        } else {
            librarySource.global(global);
        }
    }

    private void write(Global original, Definition definition) {
        Header header = definition.piece().piece.text.header(definition.global());
        if (definition.global().hasBody() && original.linkage().isDiscardable()) {
            header = header.linked(original.linkage());
        }
        // The optimizer saw that this piece does not compare the address, but another piece may.
        if (graph.isAddressed(original)
                && library.header(original).clause("local_unnamed_addr").isEmpty()) {
            header = header.without("local_unnamed_addr");
        }
        original.comdat().ifPresent(out::comdat);
        definition.piece().source.global(header);
    }

    @Override
    public void close() throws IOException {
        for (PieceNames names : pieces) {
            names.piece.close();
        }
        out.close();
    }

    /** How the names in one optimized piece are written. */
    private final class PieceNames implements ModuleWriter.Naming {
        private final OptimizedPiece piece;
        private final ModuleWriter.Origin source;
        private final Map<Global, String> locals = new HashMap<>();

        PieceNames(OptimizedPiece piece) {
            this.piece = piece;
            this.source = out.from(piece.text, this);
        }

        @Override
        public String global(String spelling, Renaming.Use use) {
            Global global = piece.text.get(spelling);
            if (global.linkage().isLocal()) {
                return local(global);
            }
            Global original = inLibrary(global);
            if (original != null && linked.own(original) && original.isRoot() && !global.hasBody()) {
                declarations.putIfAbsent(original, new Definition(this, global));
                return original.spelling();
            }
            if (original != null) {
                return need(original);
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

        /** Queues a function that is private to this piece, or a function or table that the optimizer made in it. */
        private String local(Global global) {
            return locals.computeIfAbsent(global, unwritten -> {
                Global original = piece.original(global);
                pending.add(() -> source.global(global));
                return original == null ? freshNames.like(global.spelling()) : original.spelling();
            });
        }

        @Override
        public String ifWritten(String spelling) {
            Global global = piece.text.get(spelling);
            if (global.linkage().isLocal()) {
                return locals.getOrDefault(global, ModuleWriter.LEFT_OUT);
            }
            return inMetadata(requireNonNullElse(inLibrary(global), global));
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
