package dev.rocmbitcode.llvm.ir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An index of a module's text IR: where each global, type, attribute group and metadata node is. Bodies and values stay
 * in the file. It is for one thread at a time.
 */
public final class ModuleText implements Closeable {
    final IrFile file;
    private final List<String> preamble = new ArrayList<>();
    private final List<String> assembly = new ArrayList<>();
    private final Map<String, String> types = new LinkedHashMap<>();
    private final Map<String, String> comdats = new HashMap<>();
    private final Map<String, Global> globals = new LinkedHashMap<>();
    private final Map<Integer, String> groups = new HashMap<>();
    private final Map<String, String> namedMetadata = new LinkedHashMap<>();
    private final Map<Global, Uses> uses = new HashMap<>();

    /** The start and the end of each node's line. Debug information has millions, so they are not objects. */
    private long[] nodes = new long[0];

    /**
     * What a global's text refers to.
     *
     * @param calls the callee of each direct call, so a function that is called twice is there twice
     * @param addresses all that it refers to in another way
     * @param takesBlockAddress whether it points into a function, as a computed goto does
     */
    public record Uses(List<Global> calls, List<Global> addresses, boolean takesBlockAddress) {
        public List<Global> all() {
            List<Global> all = new ArrayList<>(calls);
            all.addAll(addresses);
            return all;
        }
    }

    private ModuleText(IrFile file) {
        this.file = file;
    }

    public static ModuleText open(Path text) throws IOException {
        ModuleText module = new ModuleText(new IrFile(text));
        try {
            module.file.lines(module.new Indexer());
        } catch (IOException | RuntimeException e) {
            module.close();
            throw e;
        }
        return module;
    }

    private final class Indexer implements IrFile.LineReader {
        private @Nullable Span front;
        private int lines;

        @Override
        public void line(byte first, long start, long end) throws IOException {
            if (front == null) {
                outside(first, new Span(start, end));
            } else if (first == '}') {
                add(Global.function(file.text(front), front, end, lines));
                front = null;
            } else if (first == ' ') {
                lines++;
            }
        }

        private void outside(byte first, Span span) throws IOException {
            if (first == '@') {
                add(Global.variable(file, span));
            } else if (first != ';' && first != '\n' && first != '\r' && !(first == '!' && addNode(span))) {
                String line = file.text(span);
                if (first != 'd') {
                    addOther(first, line.stripTrailing());
                } else if (line.stripTrailing().endsWith("{")) {
                    front = span;
                    lines = 0;
                } else {
                    add(Global.function(line, span, span.end(), 0));
                }
            }
        }

        private void add(Global global) {
            globals.put(global.spelling(), global);
        }

        private boolean addNode(Span span) throws IOException {
            String start = file.text(new Span(span.start(), Math.min(span.end(), span.start() + 12)));
            if (NamedMetadata.isOne(start)) {
                return false;
            }
            int number = Integer.parseInt(start, 1, start.indexOf(' '), 10);
            if (2 * number >= nodes.length) {
                nodes = Arrays.copyOf(nodes, 2 * (number + number / 2 + 16));
            }
            nodes[2 * number] = span.start();
            nodes[2 * number + 1] = span.end();
            return true;
        }

        private void addOther(byte first, String line) {
            switch (first) {
                case '%' -> types.put(line.substring(0, Syntax.endOfName(line, 0)), line);
                case '$' -> comdats.put(line.substring(0, Syntax.endOfName(line, 0)), line);
                case 'a' ->
                    groups.put(Integer.parseInt(AttributeGroup.number(line).substring(1)), line);
                case '!' -> namedMetadata.put(NamedMetadata.name(line), line);
                case 's', 't' -> preamble.add(line);
                default -> assembly.add(line);
            }
        }
    }

    /** All globals, in the module's order. */
    public Collection<Global> globals() {
        return globals.values();
    }

    public @Nullable Global find(String spelling) {
        return globals.get(spelling);
    }

    public String front(Global global) throws IOException {
        return file.text(global.front);
    }

    /** A function's body, or a variable's type and value. */
    public String body(Global global) throws IOException {
        return file.text(global.middle);
    }

    public String back(Global global) throws IOException {
        return file.text(global.back);
    }

    /** The type of a variable's value. It reads little more than the type, as the value may not fit in the heap. */
    public String type(Global variable) throws IOException {
        Span middle = variable.middle;
        for (long length = 1 << 12; ; length *= 2) {
            Span start = new Span(middle.start(), Math.min(middle.end(), middle.start() + length));
            String type = SymbolLine.leadingType(file.text(start));
            if (start.end() == middle.end() || 2L * type.length() < length) {
                return type;
            }
        }
    }

    /** The global that an alias is just another name for. Empty for an offset, if a link may replace either, or for no alias. */
    public Optional<Global> aliasee(Global global) throws IOException {
        if (global.kind() != Global.Kind.ALIAS || global.linkage().isReplaceable()) {
            return Optional.empty();
        }
        String body = body(global);
        return uses(global).addresses().stream()
                .filter(target -> body.endsWith(" " + target.spelling())
                        && !target.linkage().isReplaceable())
                .findFirst();
    }

    public Uses uses(Global global) throws IOException {
        Uses known = uses.get(global);
        if (known == null) {
            known = readUses(global);
            uses.put(global, known);
        }
        return known;
    }

    private Uses readUses(Global global) throws IOException {
        List<Global> calls = new ArrayList<>();
        Set<Global> addresses = new LinkedHashSet<>();
        Set<Renaming.Use> kinds = EnumSet.noneOf(Renaming.Use.class);
        Renaming collector = new Renaming() {
            @Override
            public String global(String spelling, Use use) {
                // The first is its own name.
                if (!kinds.isEmpty()) {
                    (use == Use.CALL ? calls : addresses).add(requireNonNull(globals.get(spelling), spelling));
                }
                kinds.add(use);
                return spelling;
            }
        };
        copy(global, collector, OutputStream.nullOutputStream());
        return new Uses(List.copyOf(calls), List.copyOf(addresses), kinds.contains(Renaming.Use.BLOCK_ADDRESS));
    }

    /** Copies all of a global's text. */
    public void copy(Global global, Renaming renaming, OutputStream out) throws IOException {
        file.copy(new Span(global.front.start(), global.back.end()), renaming, out);
    }

    /** Copies the line that defines a metadata node. */
    public void copyNode(int number, Renaming renaming, OutputStream out) throws IOException {
        file.copy(nodeSpan(number), renaming, out);
    }

    /** Whether a function has an attribute such as {@code noinline}. */
    public boolean hasAttribute(Global function, String attribute) throws IOException {
        return attributes(function).contains(" " + attribute + " ");
    }

    /** The line that defines a function's attribute group, or nothing. */
    public String attributes(Global function) throws IOException {
        String front = front(function);
        int sigil = Syntax.find(front, '#', 0);
        return sigil < 0 ? "" : group(Integer.parseInt(front, sigil + 1, Syntax.endOfName(front, sigil), 10));
    }

    /** The line that defines each structure type, by the type's spelling. */
    public Map<String, String> types() {
        return types;
    }

    /** The names of the named metadata, such as {@code llvm.ident}. */
    public Set<String> namedMetadata() {
        return namedMetadata.keySet();
    }

    /** The nodes in some named metadata, which are none if the module lacks it. */
    public List<Integer> nodesOf(String name) {
        String line = namedMetadata.get(name);
        return line == null
                ? List.of()
                : NamedMetadata.nodes(line).stream()
                        .map(node -> Integer.valueOf(node.substring(1)))
                        .toList();
    }

    /** The line that defines a metadata node. */
    public String node(int number) throws IOException {
        return file.text(nodeSpan(number));
    }

    /** The module flags, by the numbers of their nodes. */
    public Map<Integer, ModuleFlag> flags() throws IOException {
        Map<Integer, ModuleFlag> flags = new LinkedHashMap<>();
        for (int number : nodesOf(ModuleFlag.LIST)) {
            flags.put(number, requireNonNull(ModuleFlag.parse(node(number).stripTrailing())));
        }
        return flags;
    }

    /** Writes the types and the first lines of some globals: all that {@link IrModule#symbols} needs. */
    public void writeOutline(Predicate<Global> wanted, Path target) throws IOException {
        try (Writer out = Files.newBufferedWriter(target, ISO_8859_1)) {
            for (String type : types.values()) {
                out.append(type).append('\n');
            }
            for (Global global : globals.values()) {
                if (wanted.test(global)) {
                    String front = front(global);
                    out.append(front);
                    if (global.kind() != Global.Kind.FUNCTION) {
                        out.append(type(global)).append('\n');
                    } else if (global.middle.length() > 0) {
                        out.append("}\n");
                    }
                }
            }
        }
    }

    Span nodeSpan(int number) {
        return new Span(nodes[2 * number], nodes[2 * number + 1]);
    }

    /** A number above that of every node. */
    int nodeLimit() {
        return nodes.length / 2;
    }

    String group(int number) {
        return requireNonNull(groups.get(number));
    }

    String comdat(String spelling) {
        return requireNonNull(comdats.get(spelling));
    }

    /** The lines with the source's name, the data layout and the triple. */
    List<String> preamble() {
        return preamble;
    }

    /** The lines of module-level assembly. */
    public List<String> assembly() {
        return assembly;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
