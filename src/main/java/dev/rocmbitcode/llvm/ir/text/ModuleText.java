package dev.rocmbitcode.llvm.ir.text;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.ModuleTarget;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.Type;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A module, as LLVM has printed it into a file. Bodies, values and metadata stay in the file, and are parsed when they are
 * asked for, so a module may be larger than the heap. Syntax that the reader does not know is a {@link BuildException} that
 * names the line. It is for one thread at a time.
 */
public final class ModuleText implements Closeable {
    private static final Set<String> MEMORY_TYPED = Set.of("getelementptr", "alloca", "byval");

    private static final String REQUIRE_BEHAVIOR = "3";

    private final Source source;
    private final Index index;
    private final Map<Global, Uses> uses;

    /**
     * What a global's text refers to.
     *
     * @param calls the callee of each direct call, so a function that is called twice is there twice
     * @param addresses all that it refers to in another way
     * @param takesBlockAddress whether it points into a function, as a computed goto does
     * @param assembly the text of its inline assembly
     */
    public record Uses(List<Global> calls, List<Global> addresses, boolean takesBlockAddress, List<String> assembly) {
        public List<Global> all() {
            List<Global> all = new ArrayList<>(calls);
            all.addAll(addresses);
            return all;
        }
    }

    private ModuleText(Source source, Index index, Map<Global, Uses> uses) {
        this.source = source;
        this.index = index;
        this.uses = uses;
    }

    public static ModuleText open(Path text) throws IOException {
        Source source = new Source(text);
        try {
            return new ModuleText(source, new Index(source), new HashMap<>());
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** Goes on with a module that has been closed, without reading it again. Its file must be unchanged. */
    public ModuleText reopen() throws IOException {
        return new ModuleText(new Source(Path.of(source.name)), index, uses);
    }

    /** Opens a module, takes something from it, and closes it. */
    public static <T> T read(Path text, Function<ModuleText, T> part) throws IOException {
        try (ModuleText module = open(text)) {
            return part.apply(module);
        }
    }

    /** Changes this module, and not its file. */
    public Editor editor() {
        return new Editor(this, index, uses);
    }

    /** The file's text, for the classes that write a copy. */
    public Source source() {
        return source;
    }

    /** All globals, in the module's order. */
    public Collection<Global> globals() {
        return index.globals.values();
    }

    /** The symbol of each global, by name and in the module's order. */
    public Map<String, Symbol> symbols() {
        Map<String, Symbol> symbols = new LinkedHashMap<>();
        globals().forEach(global -> symbols.put(global.name(), global.symbol()));
        return symbols;
    }

    public @Nullable Global find(String spelling) {
        Global global = index.globals.get(spelling);
        return global == null ? index.named.get(spelling) : global;
    }

    /** A global that the module is known to have. */
    public Global get(String spelling) {
        return requireNonNull(find(spelling), spelling);
    }

    public Header header(Global global) {
        Header header = global.header.get();
        if (header == null) {
            header = global.edit
                    .apply(new HeaderParser(source, global.line, index::structure).parse())
                    .of(global);
            global.header = new SoftReference<>(header);
        }
        return header;
    }

    /** Copies some of the text as {@link Copy#renaming} does, but does not show the renaming every value and block. */
    public void copy(Span span, Renaming renaming, OutputStream out) {
        Copy.renaming(source, span, renaming, index.typeInitials, out);
    }

    /** A variable's type and value. */
    public Fragment value(Global variable) {
        return new Fragment(source.text(variable.body.start(), variable.body.end()));
    }

    /** The members of {@code llvm.used} or {@code llvm.compiler.used}. */
    public List<Operand> members(Global usedList) {
        Parser parser = new Parser(source, usedList.body, index::structure);
        parser.type();
        return parser.is('[') ? parser.list('[', ']', parser::operand) : List.of();
    }

    /** The instructions of each of a function's blocks, by its label. The entry block comes first. */
    public Map<String, List<Instruction>> blocks(Global function) {
        Map<String, List<Instruction>> blocks = new LinkedHashMap<>();
        // An entry block without a name has the number after those of the parameters.
        String label = String.valueOf(header(function).parameters().stream()
                .filter(parameter -> Names.isNumbered(parameter.value().text()))
                .count());
        for (Span line = source.line(function.body.start());
                source.at(line.start()) != '}';
                line = source.line(line.end())) {
            Lexer lexer = new Lexer(source, line);
            if (lexer.next() && lexer.start == line.start()) {
                label = lexer.kind == Lexer.Kind.COMMENT ? label : lexer.text();
            } else if (lexer.kind != Lexer.Kind.END) {
                while (continues(line.end())) {
                    line = new Span(line.start(), source.line(line.end()).end());
                }
                blocks.computeIfAbsent(label, first -> new ArrayList<>())
                        .add(new InstructionParser(source, line, index::structure).parse());
            }
        }
        return blocks;
    }

    /** Parses instructions that are not in the module, one from each line. They may use its types. */
    public List<Instruction> instructions(String lines) {
        return lines.lines()
                .map(line ->
                        new InstructionParser(new Source(line), new Span(0, line.length()), index::structure).parse())
                .toList();
    }

    /** A variable's initial value. */
    public Operand initializer(Global variable) {
        return new Parser(source, variable.body, index::structure).parameter();
    }

    /** The elements of a constant array, structure or vector that lists them, and otherwise none. */
    public List<Operand> elements(Fragment constant) {
        Parser parser = parser(constant);
        if (parser.is('<') && parser.touches('{')) {
            parser.next();
        }
        int kind = "[{<".indexOf(constant.text().charAt((int) parser.start));
        return kind < 0 ? List.of() : parser.list("[{<".charAt(kind), "]}>".charAt(kind), parser::operand);
    }

    /** Some text with other types where they only describe memory: in {@code getelementptr}, {@code alloca} and {@code byval}. */
    public Fragment withMemoryTypes(Fragment fragment, UnaryOperator<Type> types) {
        String text = fragment.text();
        if (MEMORY_TYPED.stream().noneMatch(text::contains)) {
            return fragment;
        }
        StringBuilder changed = new StringBuilder();
        int copied = 0;
        for (Parser parser = parser(fragment); parser.kind != Lexer.Kind.END; parser.next()) {
            if (parser.kind == Lexer.Kind.WORD && MEMORY_TYPED.contains(parser.text())) {
                parser.next();
                parser.clauses(() -> parser.kind == Lexer.Kind.WORD && !parser.isType());
                parser.skip('(');
                int start = (int) parser.start;
                Type type = parser.type();
                Type other = types.apply(type);
                if (!other.equals(type)) {
                    changed.append(text, copied, start).append(other);
                    copied = (int) parser.previousEnd;
                }
            }
        }
        return new Fragment(changed.append(text, copied, text.length()).toString());
    }

    private Parser parser(Fragment fragment) {
        return new Parser(
                new Source(fragment.text()), new Span(0, fragment.text().length()), index::structure);
    }

    /** Whether a line goes on with an instruction, as a switch's cases do. A debug record is indented as they are. */
    private boolean continues(long line) {
        return source.at(line) == ' '
                && (source.at(line + 2) == ']' || (source.at(line + 2) == ' ' && source.at(line + 4) != '#'));
    }

    /** The global that an alias is another name for. Empty for an alias of an offset, and for any other global. */
    private Optional<Global> aliasee(Global global) {
        return global.symbol().kind() != Symbol.Kind.ALIAS || source.at(global.body.end() - 1) == ')'
                ? Optional.empty()
                : uses(global).addresses().stream().findFirst();
    }

    /** What a global stands for in this module: itself, unless it is an alias. Clang makes most constructors aliases. */
    public Global definition(Global global) {
        return aliasee(global).map(this::definition).orElse(global);
    }

    /** Like {@link #definition}, but it stops where a link may replace an alias or its target. */
    public Global finalDefinition(Global global) {
        return aliasee(global)
                .filter(target ->
                        !global.linkage().isReplaceable() && !target.linkage().isReplaceable())
                .map(this::finalDefinition)
                .orElse(global);
    }

    public Uses uses(Global global) {
        return uses.computeIfAbsent(global, this::readUses);
    }

    private Uses readUses(Global global) {
        List<Global> calls = new ArrayList<>();
        Set<Global> addresses = new LinkedHashSet<>();
        Set<Renaming.Use> kinds = EnumSet.noneOf(Renaming.Use.class);
        List<String> assembly = new ArrayList<>();
        boolean ownName = true;
        for (Lexer lexer = new Lexer(source, global.span()); lexer.nextMarked(Lexer.QUOTE); ) {
            if (lexer.kind == Lexer.Kind.GLOBAL) {
                if (!ownName) {
                    kinds.add(lexer.use());
                    (lexer.use() == Renaming.Use.CALL ? calls : addresses).add(get(lexer.text()));
                }
                ownName = false;
            } else if (lexer.kind == Lexer.Kind.STRING && lexer.touches(',') && source.at(lexer.end + 2) == '"') {
                // Nothing else is followed by a second string, which holds the constraints.
                assembly.add(Names.unquote(lexer.text()));
            }
        }
        return new Uses(
                List.copyOf(calls),
                List.copyOf(addresses),
                kinds.contains(Renaming.Use.BLOCK_ADDRESS),
                List.copyOf(assembly));
    }

    /** For each global that is used, the globals that use it. */
    public Map<Global, Set<Global>> users() {
        Map<Global, Set<Global>> users = new HashMap<>();
        for (Global user : globals()) {
            uses(user)
                    .all()
                    .forEach(used -> users.computeIfAbsent(used, first -> new LinkedHashSet<>())
                            .add(user));
        }
        return users;
    }

    /** The attributes in a function's group, such as {@code noinline}. */
    public List<Clause> attributes(Global function) {
        return function.group < 0 ? List.of() : group(function.group);
    }

    /** Each attribute group, by its number. */
    public Map<Integer, List<Clause>> groups() {
        return index.groups;
    }

    public List<Clause> group(int number) {
        return requireNonNull(index.groups.get(number));
    }

    /** The line that defines each structure type, by the type's spelling. */
    public Map<String, Fragment> types() {
        return index.types;
    }

    public Type type(String spelling) {
        return index.structure(spelling);
    }

    /** The numbers of the nodes in each named metadata, such as {@code llvm.ident}. */
    public Map<String, List<Integer>> namedMetadata() {
        return index.namedMetadata;
    }

    /** The nodes in some named metadata, which are none if the module lacks it. */
    public List<Integer> nodesOf(String name) {
        return index.namedMetadata.getOrDefault(name, List.of());
    }

    public Metadata node(int number) {
        return new Metadata(source, source.line(index.nodes[number]));
    }

    /** The node that an attachment's value or an operand, such as {@code !7}, refers to. */
    public Metadata node(String reference) {
        return node(Integer.parseInt(Names.of(reference)));
    }

    public Stream<Metadata> nodes() {
        return LongStream.of(index.nodes)
                .filter(start -> start > 0)
                .mapToObj(start -> new Metadata(source, source.line(start)));
    }

    /** A number above that of every node. */
    public int nodeLimit() {
        return index.nodes.length;
    }

    public List<ModuleFlag> flags() {
        return nodesOf(ModuleFlag.LIST).stream().map(this::flag).toList();
    }

    private ModuleFlag flag(int number) {
        List<Metadata.Field> fields = node(number).fields();
        Metadata.Field value = fields.get(2);
        return new ModuleFlag(
                number,
                fields.get(1).value(),
                Optional.of(value.value()).filter(text -> value.constant()),
                fields.get(0).value().equals(REQUIRE_BEHAVIOR)
                        ? Optional.of(
                                node(value.node().orElseThrow()).fields().get(0).value())
                        : Optional.empty());
    }

    public ModuleTarget target() {
        Set<String> cpus = new HashSet<>();
        Set<List<String>> features = new HashSet<>();
        for (List<Clause> group : index.groups.values()) {
            Clause.find(group, "target-cpu").ifPresent(cpu -> cpus.add(cpu.value()));
            Clause.find(group, "target-features").ifPresent(list -> features.add(list.list()));
        }
        return new ModuleTarget(index.triple, cpus, features, flags());
    }

    /** The text of each piece of assembly, at the module's level and in its functions. */
    public Set<String> assembly() {
        Set<String> texts = new HashSet<>(index.assembly);
        globals().forEach(global -> texts.addAll(uses(global).assembly()));
        return texts;
    }

    /** The lines of module-level assembly. */
    public List<String> assemblyLines() {
        return index.assembly;
    }

    /** The lines with the source's name, the data layout and the triple. */
    public List<String> preamble() {
        return index.preamble;
    }

    /** The line with the data layout, unless there is none or LLVM has made up a part of one for a module without it. */
    public Optional<String> dataLayout() {
        return index.preamble.stream()
                .filter(line -> line.startsWith("target datalayout = \"e"))
                .findFirst();
    }

    /** The line that defines a comdat. */
    public String comdat(String spelling) {
        return requireNonNull(index.comdats.get(spelling));
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
