package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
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
    private final Map<String, Integer> groups = new LinkedHashMap<>();
    private final Deque<Node> unwritten = new ArrayDeque<>();
    private int nodeCount;
    private boolean inMetadata;

    private record Node(Source source, int number) {}

    /** How the names in one source are written. */
    public interface Names {
        /** The spelling of a global that code or data refers to. The caller must write that global too. */
        String global(String spelling, Renaming.Use use) throws IOException;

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
        default String node(int number, String line) {
            return line;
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
        base.types().keySet().stream().filter(ModuleWriter::isNumbered).forEach(types::add);
    }

    public static boolean isNumbered(String spelling) {
        return Character.isDigit(spelling.charAt(1));
    }

    public Source from(ModuleText module, Names names) {
        return new Source(module, names);
    }

    /** One of the modules that are copied from. */
    public final class Source {
        private final ModuleText module;
        private final Names names;

        /** One more than the number that each node is written with, or 0. */
        private final int[] numbers;

        private final Renaming renaming = new Renaming() {
            @Override
            public String global(String spelling, Use use) {
                try {
                    return inMetadata ? names.ifWritten(spelling) : names.global(spelling, use);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public String type(String spelling) {
                return module.types().containsKey(spelling) ? needType(names.type(spelling)) : spelling;
            }

            @Override
            public int node(int number) {
                return Source.this.node(number);
            }

            @Override
            public int group(int number) {
                String line = module.group(number);
                return groups.computeIfAbsent(line.substring(line.indexOf(" = ")), attributes -> groups.size());
            }
        };

        private Source(ModuleText module, Names names) {
            this.module = module;
            this.names = names;
            this.numbers = new int[module.nodeLimit()];
        }

        public void global(Global global) throws IOException {
            global(global, module.front(global), module.back(global));
        }

        /** Writes a global with another front and back. */
        public void global(Global global, String front, String back) throws IOException {
            if (front.contains(" comdat") || back.contains(" comdat")) {
                global.comdat().ifPresent(ModuleWriter.this::comdat);
            }
            text(front);
            module.file.copy(global.middle, renaming, body);
            text(back);
        }

        /** Writes a global with another front and back, and takes it out of its comdat. */
        public void withoutComdat(Global global, String front, String back) throws IOException {
            boolean inFront = global.comdat().isPresent() && global.kind() == Global.Kind.FUNCTION;
            boolean inBack = global.comdat().isPresent() && !inFront;
            global(global, inFront ? Global.withoutComdat(front) : front, inBack ? Global.withoutComdat(back) : back);
        }

        /** Writes text that uses this source's names and numbers. */
        public void text(String text) throws IOException {
            copy(text, renaming, body);
        }

        /** Has a node written, and returns the number that it is written with. */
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

    /** Writes named metadata, given the numbers that {@link Source#node} returned, unless there are none. */
    public void namedMetadata(String name, Collection<Integer> nodes) throws IOException {
        if (!nodes.isEmpty()) {
            verbatim(nodes.stream().map(node -> "!" + node).collect(joining(", ", "!" + name + " = !{", "}")));
        }
    }

    /** Writes a comdat of the base module to the output. */
    public void comdat(String spelling) {
        comdats.add(spelling);
    }

    /** Writes a line as it is. */
    public void verbatim(String line) throws IOException {
        body.write((line + "\n").getBytes(ISO_8859_1));
    }

    /** Writes the nodes that are needed so far. No global may follow. */
    public void writeNodes() throws IOException {
        inMetadata = true;
        for (Node node = unwritten.poll(); node != null; node = unwritten.poll()) {
            Source source = node.source();
            source.text(source.names.node(node.number(), source.module.node(node.number())));
        }
    }

    /** Completes the file. Returns the base module's spelling of each type, by the line that now defines it. */
    public Map<String, String> finish() throws IOException {
        writeNodes();
        Renaming inTypes = new Renaming() {
            @Override
            public String type(String spelling) {
                return needType(spelling);
            }
        };
        for (Map.Entry<String, Integer> group : groups.entrySet()) {
            copy("attributes #" + group.getValue() + group.getKey() + "\n", inTypes, body);
        }
        body.close();
        Map<String, String> written = new HashMap<>();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            out.write((String.join("\n", base.preamble()) + "\n").getBytes(ISO_8859_1));
            // A type's fields may add to the list.
            for (int i = 0; i < types.size(); i++) {
                ByteArrayOutputStream line = new ByteArrayOutputStream();
                copy(requireNonNull(base.types().get(types.get(i))), inTypes, line);
                written.put(line.toString(ISO_8859_1), types.get(i));
                line.write('\n');
                line.writeTo(out);
            }
            for (String comdat : comdats) {
                out.write((base.comdat(comdat) + "\n").getBytes(ISO_8859_1));
            }
            Files.copy(bodyFile, out);
        }
        return written;
    }

    private static void copy(String text, Renaming renaming, OutputStream out) throws IOException {
        new Tokens(renaming, out).feed(text.getBytes(ISO_8859_1), text.length(), true);
    }

    @Override
    public void close() throws IOException {
        body.close();
        Files.deleteIfExists(bodyFile);
    }
}
