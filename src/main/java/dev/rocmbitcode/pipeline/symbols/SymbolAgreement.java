package dev.rocmbitcode.pipeline.symbols;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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

    /**
     * Turns into a warning each conflict in which declarations only lack a function's last parameters, and its body never reads those. No value can then
     * be wrong. AMD's own ockl has such functions.
     */
    public void excuseUnreadParameters(Job job, Path linked) throws IOException {
        if (conflicts.isEmpty()) {
            return;
        }
        List<String> excused;
        try (ModuleText module = ModuleText.open(linked)) {
            excused = conflicts.keySet().stream()
                    .filter(name -> lacksOnlyUnread(module, module.find(Names.global(name))))
                    .toList();
        }
        excused.forEach(conflicts::remove);
        if (!excused.isEmpty()) {
            job.warn("These functions are declared without their last parameters, which they do not read: "
                    + String.join(", ", excused) + ". Declare each as it is defined.");
        }
    }

    private boolean lacksOnlyUnread(ModuleText module, @Nullable Global function) {
        if (function == null
                || !function.symbol().isStrong()
                || !function.symbol().isFunction()
                || !(function.symbol().shape() instanceof Shape.Function defined)) {
            return false;
        }
        Set<String> read = new HashSet<>();
        module.blocks(function)
                .values()
                .forEach(block -> block.forEach(
                        instruction -> read.addAll(instruction.text().locals())));
        List<Operand> parameters = module.header(function).parameters();
        return requireNonNull(mentions.get(function.name())).stream().allMatch(mention -> {
            int given = mention.symbol.shape() instanceof Shape.Function declared
                    ? Math.min(declared.parameters().size(), parameters.size())
                    : 0;
            return parameters.stream()
                            .skip(given)
                            .noneMatch(
                                    parameter -> read.contains(parameter.value().text()))
                    && mention.symbol
                            .shape()
                            .agreesWith(new Shape.Function(
                                    defined.result(),
                                    defined.parameters().subList(0, given),
                                    defined.variadic(),
                                    defined.convention()));
        });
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
                + " defines. If they are different things, rename one or make it static."
                + (message.indexOf("ptr addrspace(5)") < 0
                        ? ""
                        : " A plain pointer is private in OpenCL 1.2, and generic with -cl-std=CL2.0.")
                + moreAdvice);
    }
}
