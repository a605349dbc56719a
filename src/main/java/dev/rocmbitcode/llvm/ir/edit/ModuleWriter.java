package dev.rocmbitcode.llvm.ir.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Metadata;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Writes a module from chosen globals of one or more others. It adds just the types, comdats, attribute groups and
 * metadata that they need, numbered in the order of their use, so that the text depends on nothing that is left out.
 */
public final class ModuleWriter implements Closeable {
    /** What metadata refers to in place of a global that is left out. */
    public static final String LEFT_OUT = "poison";

    private final ModuleText base;
    private final Path target;
    private final Path bodyFile;
    private final OutputStream body;
    private final UniqueNames typeNames = new UniqueNames(name -> false);
    private final Map<String, String> typeSpellings = new HashMap<>();
    private final List<String> types = new ArrayList<>();
    private final Set<String> comdats = new LinkedHashSet<>();
    private final Map<List<Clause>, Integer> groups = new LinkedHashMap<>();
    private final Deque<Node> unwritten = new ArrayDeque<>();
    private int nodeCount;
    private boolean inMetadata;

    private record Node(Origin source, int number) {}

    /** How the names in one source are written. */
    public interface Naming {
        /** The spelling of a global that code or data refers to. The caller must write that global too. */
        String global(String spelling, Renaming.Use use);

        /** The spelling of a global that metadata refers to, or {@link #LEFT_OUT}. */
        default String ifWritten(String spelling) {
            return LEFT_OUT;
        }

        /** The base module's spelling of a type. */
        default String type(String spelling) {
            return spelling;
        }

        /** The number of a node that has been written from elsewhere, if that stands for this one. */
        default OptionalInt sameAs(int node) {
            return OptionalInt.empty();
        }

        /** The line to write for a node. */
        default Fragment node(int number, Metadata node) {
            return node.line();
        }
    }

    /** The base module gives the triple, the types and the comdats. */
    public ModuleWriter(ModuleText base, Path target) throws IOException {
        this.base = base;
        this.target = target;
        // Types must come first, and which ones are needed is known last.
        bodyFile = target.resolveSibling(target.getFileName() + ".body");
        body = new BufferedOutputStream(Files.newOutputStream(bodyFile), 1 << 16);
        // A type without a name, such as %0, cannot be told from a value. So all are kept, under their numbers.
        base.types().keySet().stream().filter(Names::isNumbered).forEach(types::add);
    }

    /** Writes all of a module, as it may have been edited. */
    static void write(ModuleText module, Path target) throws IOException {
        try (ModuleWriter out = new ModuleWriter(module, target)) {
            Origin source = out.from(module, new Naming() {
                @Override
                public String global(String spelling, Renaming.Use use) {
                    // LLVM would call the target of an alias only if the alias is hidden, and so would inline no
                    // exported constructor.
                    Global global = module.get(spelling);
                    return (use == Renaming.Use.CALL ? module.finalDefinition(global) : global).spelling();
                }

                @Override
                public String ifWritten(String spelling) {
                    Global global = module.find(spelling);
                    return global == null ? LEFT_OUT : global.spelling();
                }
            });
            for (String line : module.assemblyLines()) {
                out.verbatim(line);
            }
            module.globals().forEach(source::global);
            for (String name : module.namedMetadata().keySet()) {
                out.namedMetadata(name, source.nodes(module.nodesOf(name)));
            }
            out.finish();
        }
    }

    public Origin from(ModuleText module, Naming names) {
        return new Origin(module, names);
    }

    /** One of the modules that are copied from. */
    public final class Origin {
        private final ModuleText module;
        private final Naming names;

        /** One more than the number that each node is written with, or 0. */
        private final int[] numbers;

        private final Map<Integer, Integer> groupNumbers = new HashMap<>();

        private final Renaming renaming = new Renaming() {
            @Override
            public String global(String spelling, Use use) {
                return inMetadata ? names.ifWritten(spelling) : names.global(spelling, use);
            }

            @Override
            public String type(String spelling) {
                return module.types().containsKey(spelling) ? needType(names.type(spelling)) : spelling;
            }

            @Override
            public int node(int number) {
                return Origin.this.node(number);
            }

            @Override
            public int group(int number) {
                return groupNumbers.computeIfAbsent(
                        number, first -> groups.computeIfAbsent(module.group(number), attributes -> groups.size()));
            }
        };

        private Origin(ModuleText module, Naming names) {
            this.module = module;
            this.names = names;
            this.numbers = new int[module.nodeLimit()];
        }

        public void global(Global global) {
            global(module.header(global));
        }

        /** Writes a global under a header that may have been edited. */
        public void global(Header header) {
            Global global = header.global();
            if (header.clause("comdat").isPresent()) {
                global.comdat().ifPresent(comdats::add);
            }
            boolean function = global.symbol().isFunction();
            text(header.front());
            if (function) {
                text(header.back());
            }
            module.copy(global.body(), renaming, body);
            if (!function) {
                text(header.back());
            }
        }

        /** Writes text that uses this source's names and numbers. */
        public void text(Fragment text) {
            text.copy(renaming, body);
        }

        /** Queues a metadata node for writing, and returns the number that it will have. */
        public int node(int number) {
            if (numbers[number] == 0) {
                OptionalInt same = names.sameAs(number);
                if (same.isEmpty()) {
                    unwritten.add(new Node(this, number));
                }
                numbers[number] = 1 + (same.isPresent() ? same.getAsInt() : nodeCount++);
            }
            return numbers[number] - 1;
        }

        public List<Integer> nodes(Collection<Integer> all) {
            return all.stream().map(this::node).toList();
        }
    }

    private String needType(String spelling) {
        String written = typeSpellings.get(spelling);
        if (written == null) {
            written = typeNames.like(spelling);
            typeSpellings.put(spelling, written);
            types.add(spelling);
        }
        return written;
    }

    /** Writes named metadata, given the numbers that {@link Origin#node} returned, unless there are none. */
    public void namedMetadata(String name, Collection<Integer> nodes) throws IOException {
        if (!nodes.isEmpty()) {
            verbatim(metadataLine(name, nodes));
        }
    }

    static String metadataLine(String name, Collection<Integer> nodes) {
        return nodes.stream().map(node -> "!" + node).collect(joining(", ", "!" + name + " = !{", "}"));
    }

    /** Writes a node that refers to nothing, and returns its number. */
    public int newNode(String text) throws IOException {
        verbatim("!" + nodeCount + " = " + text);
        return nodeCount++;
    }

    /** Adds a comdat of the base module to the output. */
    public void comdat(String spelling) {
        comdats.add(spelling);
    }

    /** Writes a line as it is. */
    public void verbatim(String line) throws IOException {
        body.write((line + "\n").getBytes(ISO_8859_1));
    }

    /** Writes the nodes that are needed so far. No global may follow. */
    public void writeNodes() {
        inMetadata = true;
        for (Node node = unwritten.poll(); node != null; node = unwritten.poll()) {
            Origin source = node.source();
            source.text(source.names.node(node.number(), source.module.node(node.number())));
        }
    }

    /** Completes the file. Returns the base module's spelling of each type, by the line that now defines it. */
    public Map<Fragment, String> finish() throws IOException {
        writeNodes();
        Renaming inTypes = new Renaming() {
            @Override
            public String type(String spelling) {
                return needType(spelling);
            }
        };
        groups.forEach((attributes, number) -> groupLine(number, attributes).copy(inTypes, body));
        body.close();
        Map<Fragment, String> written = new HashMap<>();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            out.write((String.join("\n", base.preamble()) + "\n").getBytes(ISO_8859_1));
            // A type's fields may add to the list.
            for (int i = 0; i < types.size(); i++) {
                Fragment line = requireNonNull(base.types().get(types.get(i))).renamed(inTypes);
                written.put(line, types.get(i));
                out.write((line + "\n").getBytes(ISO_8859_1));
            }
            for (String comdat : comdats) {
                out.write((base.comdat(comdat) + "\n").getBytes(ISO_8859_1));
            }
            Files.copy(bodyFile, out);
        }
        return written;
    }

    static Fragment groupLine(int number, List<Clause> attributes) {
        return new Fragment(attributes.stream()
                .map(attribute -> attribute.text().text())
                .collect(joining(" ", "attributes #" + number + " = { ", " }\n")));
    }

    @Override
    public void close() throws IOException {
        body.close();
        Files.deleteIfExists(bodyFile);
    }
}
