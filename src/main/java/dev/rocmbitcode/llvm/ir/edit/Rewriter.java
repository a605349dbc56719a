package dev.rocmbitcode.llvm.ir.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Copy;
import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Line;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Source;
import dev.rocmbitcode.llvm.ir.text.Span;
import dev.rocmbitcode.model.library.IrEdits;
import dev.rocmbitcode.model.library.Substitution;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Strips attributes, module flags and metadata by their structure, and then applies the user's replacements as text. */
public final class Rewriter {
    private static final String ATTRIBUTE_COMMENT = "; Function Attrs:";

    private final ModuleText module;
    private final Source source;
    private final IrEdits edits;
    private final Set<String> attributes;

    /** The attachments to strip, and the groups that are left empty, which llvm-as would reject. */
    private final Set<String> references = new HashSet<>();

    private final Set<Integer> strippedFlags = new HashSet<>();

    /**
     * What the caller must still handle. Intrinsics are listed because LLVM restores their attributes whenever it reads
     * a module.
     *
     * @param unmatched the replacements that had to match and did not
     * @param intrinsicAttributes the function attributes that were stripped from each intrinsic
     * @param lasting the attributes that were stripped from the parameters or the result of an intrinsic
     */
    public record Outcome(
            List<Substitution> unmatched, SortedMap<String, List<String>> intrinsicAttributes, Set<String> lasting) {}

    private Rewriter(ModuleText module, IrEdits edits) {
        this.module = module;
        this.source = module.source();
        this.edits = edits;
        attributes = Set.copyOf(edits.attributes());
        module.groups().keySet().stream()
                .filter(number -> kept(number).isEmpty())
                .forEach(number -> references.add("#" + number));
        edits.metadata().forEach(kind -> references.add("!" + kind));
        for (ModuleFlag flag : module.flags()) {
            if (edits.moduleFlags().contains(flag.key())
                    || flag.required().filter(edits.moduleFlags()::contains).isPresent()) {
                strippedFlags.add(flag.node());
            }
        }
    }

    /** Copies a module without some attributes and module flags. */
    public static void strip(Path source, Path target, List<String> attributes, List<String> flags) throws IOException {
        Outcome unused =
                rewrite(source, target, new IrEdits(attributes, flags, List.of(), List.of(), false), Duration.ZERO, "");
    }

    /** Rewrites a module. The replacements fail once the time is up, and name the module as {@code where}. */
    public static Outcome rewrite(Path source, Path target, IrEdits edits, Duration limit, String where)
            throws IOException {
        try (ModuleText module = ModuleText.open(source);
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            Rewriter rewriter = new Rewriter(module, edits);
            Replacer replacer = new Replacer(edits.substitutions(), limit, where);
            for (Span line = module.source().line(0);
                    line.start() < line.end();
                    line = module.source().line(line.end())) {
                if (edits.substitutions().isEmpty()) {
                    rewriter.strip(line, out);
                } else {
                    out.write(rewriter.replace(line, replacer));
                }
            }
            return rewriter.outcome(replacer);
        }
    }

    private byte[] replace(Span line, Replacer replacer) throws IOException {
        try {
            ByteArrayOutputStream stripped = new ByteArrayOutputStream();
            strip(line, stripped);
            return stripped.size() == 0
                    ? new byte[0]
                    : (replacer.line(new String(stripped.toByteArray(), 0, stripped.size() - 1, UTF_8)) + "\n")
                            .getBytes(UTF_8);
        } catch (OutOfMemoryError e) {
            throw new BuildException(
                    "<replacements> need each line of IR in memory, and the line of " + (line.end() - line.start())
                            + " characters that starts with '"
                            + source.text(line.start(), Math.min(line.end(), line.start() + 40))
                            + "' does not fit. Give Maven a larger heap, with -Xmx in MAVEN_OPTS.",
                    e);
        }
    }

    private void strip(Span span, OutputStream out) throws IOException {
        Line line = Line.of(source, span);
        switch (line.kind()) {
            case GROUP -> {
                int number = Integer.parseInt(line.name());
                write(
                        kept(number).isEmpty()
                                ? ""
                                : ModuleWriter.groupLine(number, kept(number)).text(),
                        out);
            }
            case NAMED_METADATA -> {
                // LLVM drops the nodes that nothing refers to when it writes bitcode.
                List<Integer> nodes = new ArrayList<>(module.nodesOf(line.name()));
                boolean emptied = nodes.removeAll(strippedFlags) && nodes.isEmpty();
                write(
                        emptied || edits.metadata().contains(line.name())
                                ? ""
                                : ModuleWriter.metadataLine(line.name(), nodes) + "\n",
                        out);
            }
            case COMMENT -> {
                String comment = source.text(span.start(), span.end());
                if (comment.startsWith(ATTRIBUTE_COMMENT)) {
                    write(";" + new Fragment(comment.substring(1)).without(attributes::contains), out);
                } else if (!comment.startsWith("; ModuleID = ")) {
                    // The module's ID is the path that the tool was given, and no part of the module.
                    write(comment, out);
                }
            }
            case SIGNATURE -> copyWithout(span, name -> attributes.contains(name) || references.contains(name), out);
            default -> {
                if (references.isEmpty() || line.kind() == Line.Kind.NODE) {
                    source.copy(span.start(), span.end(), out);
                } else {
                    copyWithout(span, references::contains, out);
                }
            }
        }
    }

    private void copyWithout(Span span, Predicate<String> clauses, OutputStream out) {
        Copy.editing(source, span, name -> clauses.test(name) ? "" : name, out);
    }

    private static void write(String text, OutputStream out) throws IOException {
        out.write(text.getBytes(ISO_8859_1));
    }

    private List<Clause> kept(int group) {
        return module.group(group).stream()
                .filter(attribute -> !attributes.contains(attribute.name()))
                .toList();
    }

    private Outcome outcome(Replacer replacer) {
        SortedMap<String, List<String>> ofFunctions = new TreeMap<>();
        Set<String> lasting = new TreeSet<>();
        for (Global global : module.globals()) {
            if (global.symbol().isLlvms() && global.symbol().isFunction()) {
                Header header = module.header(global);
                Stream.concat(Stream.of(header.type()), header.parameters().stream())
                        .forEach(value -> lasting.addAll(stripped(value.attributes())));
                ofFunctions.put(global.name(), stripped(module.attributes(global)));
            }
        }
        ofFunctions.values().removeIf(List::isEmpty);
        return new Outcome(replacer.unmatched(), ofFunctions, lasting);
    }

    private List<String> stripped(List<Clause> clauses) {
        return clauses.stream().map(Clause::name).filter(attributes::contains).toList();
    }
}
