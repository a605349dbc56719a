package dev.rocmbitcode.pipeline.symbols;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks that modules that are linked together agree on the type of each symbol. */
public final class SymbolAgreement {
    private static final int MOST_SHOWN = 20;

    /** The distinct ways in which each symbol has been declared or defined. */
    private final Map<String, List<Mention>> mentions = new HashMap<>();

    private final Map<String, List<Mention>> conflicts = new LinkedHashMap<>();

    private record Mention(String origin, Symbol symbol) {
        @Override
        public String toString() {
            return origin + (symbol.defined() ? " defines it as " : " declares it as ") + symbol.shape();
        }
    }

    /** Adds a module's symbols. The origin is the source or dependency, as a message names it. */
    public void add(String origin, Collection<Symbol> symbols) {
        for (Symbol symbol : symbols) {
            if (!isComparable(origin, symbol)) {
                continue;
            }
            List<Mention> earlier = mentions.computeIfAbsent(symbol.name(), name -> new ArrayList<>(1));
            if (earlier.stream().noneMatch(other -> other.symbol.shape().equals(symbol.shape()))) {
                Mention mention = new Mention(origin, symbol);
                earlier.stream()
                        .filter(other -> !other.symbol.shape().agreesWith(symbol.shape()))
                        .findFirst()
                        .ifPresent(other -> conflicts.putIfAbsent(symbol.name(), List.of(other, mention)));
                earlier.add(mention);
            }
        }
    }

    private static boolean isComparable(String origin, Symbol symbol) {
        String name = symbol.name();
        // Clang declares virtual tables and type information (_ZT) with types that it makes up.
        boolean generated = name.startsWith("llvm.") || name.startsWith("_ZT") || Exports.isToolchains(name);
        // Skip clang's placeholder declarations. In hand-written IR, a C function that looks like a placeholder is
        // real.
        boolean unknown = symbol.placeholder() && (name.startsWith("_Z") || !origin.endsWith(".ll"));
        return !generated && !unknown && !symbol.linkage().isLocal() && symbol.linkage() != Linkage.APPENDING;
    }

    /** Fails if any two modules differ. {@code where} names the library and the platform. */
    public void require(Tools tools, Job job, String where, String moreAdvice) throws IOException {
        if (conflicts.isEmpty()) {
            return;
        }
        List<String> names = conflicts.keySet().stream().limit(MOST_SHOWN).toList();
        Demangler demangler = new Demangler(tools, job, names);
        StringBuilder message = new StringBuilder("Declarations and definitions do not agree in " + where + ":");
        conflicts.entrySet().stream().limit(MOST_SHOWN).forEach(conflict -> {
            message.append("\n  ").append(demangler.apply(conflict.getKey()));
            conflict.getValue().forEach(mention -> message.append("\n    ").append(mention));
        });
        if (conflicts.size() > MOST_SHOWN) {
            message.append("\n  and ").append(conflicts.size() - MOST_SHOWN).append(" more");
        }
        throw new BuildException(message + "\nDeclare each one in a header that both sides include, with the same"
                + " defines. If they are different things, rename one or make it static." + moreAdvice);
    }
}
