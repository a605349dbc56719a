package dev.rocmbitcode.split;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.io.Sha256;
import dev.rocmbitcode.ir.Global;
import dev.rocmbitcode.ir.ModuleText;
import dev.rocmbitcode.ir.Renaming;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives functions the same number if they are the same but for their names, and so are all that they call. The
 * instances of a template for types of one size often are.
 */
final class Forms {
    private final ModuleText module;
    private final UseGraph graph;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<Global, Integer> globals = new HashMap<>();
    private final Map<Integer, Integer> nodes = new HashMap<>();

    Forms(ModuleText module, UseGraph graph) throws IOException {
        this.module = module;
        this.graph = graph;
        for (Global global : module.globals()) {
            // Such as the string of an assert, of which each source has a copy.
            if (global.kind() == Global.Kind.CONSTANT
                    && global.linkage().isLocal()
                    && !graph.isOpaque(global)
                    && module.front(global).contains("unnamed_addr ")) {
                globals.put(global, read(global));
            }
        }
        for (Global function : graph.calleesFirst()) {
            if (function.isFunctionWithBody() && !function.linkage().isReplaceable()) {
                globals.put(function, read(function));
            }
        }
    }

    /** A function's number, or null if its body is not all that there is to know about it. */
    @Nullable
    Integer of(Global function) {
        return globals.get(function);
    }

    private int read(Global global) throws IOException {
        Sha256 digest =
                new Sha256().add(String.valueOf(global.linkage().isLocal() && graph.isInlinedAtItsOnlyCall(global)));
        try (OutputStream out = digest.stream()) {
            module.copy(global, new Nameless(), out);
        }
        return number(digest.hex());
    }

    private int number(String text) {
        return numbers.computeIfAbsent(text, key -> numbers.size());
    }

    /** Writes one global with numbers in place of names. */
    private final class Nameless implements Renaming {
        private final Map<Integer, Integer> loops = new HashMap<>();
        private boolean pastOwnName;

        @Override
        public String global(String spelling, Use use) {
            if (!pastOwnName) {
                pastOwnName = true;
                return "@";
            }
            Global used = requireNonNull(module.find(spelling));
            // Two equal functions still have different addresses.
            Integer form = use == Use.CALL || used.kind() == Global.Kind.CONSTANT ? globals.get(used) : null;
            return form == null ? spelling : "@" + form;
        }

        @Override
        public int node(int node) {
            try {
                Integer known = nodes.getOrDefault(node, loops.get(node));
                if (known != null) {
                    return known;
                }
                if (!module.node(node).startsWith("!" + node + " = distinct !{!" + node + ",")) {
                    return form(node);
                }
                // A node that starts with itself identifies a loop, which matters only within its function.
                int loop = number(loops.size() + content(node));
                loops.put(node, loop);
                return loop;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** A distinct node equals only itself, and any other node those with the same content. */
    private int form(int node) throws IOException {
        Integer known = nodes.get(node);
        if (known == null) {
            known = number("!" + node);
            // This also ends a cycle.
            nodes.put(node, known);
            if (!module.node(node).startsWith("!" + node + " = distinct ")) {
                known = number(content(node));
                nodes.put(node, known);
            }
        }
        return known;
    }

    private String content(int node) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        module.copyNode(
                node,
                new Renaming() {
                    @Override
                    public int node(int operand) {
                        try {
                            return operand == node ? -1 : form(operand);
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    }
                },
                text);
        return text.toString(ISO_8859_1);
    }
}
