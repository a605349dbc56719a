package dev.rocmbitcode.pipeline.symbols;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.error.MissingCodeException;
import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.SymbolPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which symbols of a linked module stay visible. */
public final class Exports {
    /** Weak definitions from HIP's and clang's headers, other than those that {@link #isToolchains} recognizes. */
    private static final Set<String> RUNTIME =
            Set.of("abort", "malloc", "free", "_wassert", "_Z5abortv", "_Z6mallocm", "_Z4freePv");

    private final ModuleText module;
    private final Map<String, Symbol> symbols;

    /** The members of {@code llvm.used} and {@code llvm.compiler.used}. */
    private final Set<String> used;

    private final String where;

    /** {@code where} names the library and the platform, for messages. */
    public Exports(ModuleText module, String where) {
        this.module = module;
        symbols = module.symbols();
        used = module.globals().stream()
                .filter(Global::isUsedList)
                .flatMap(list -> module.uses(list).all().stream())
                .map(Global::name)
                .collect(Collectors.toSet());
        this.where = where;
    }

    /** Strong, weak, {@code weak_odr} and {@code used} definitions. */
    public SortedSet<String> byDefault() {
        SortedSet<String> names = new TreeSet<>();
        candidates().filter(this::isDefault).forEach(symbol -> names.add(symbol.name()));
        if (names.isEmpty()) {
            throw new MissingCodeException(where
                    + " exports nothing. Its functions must not be static. In HIP, mark them __device__, and those that are"
                    + " inline also __attribute__((used)): clang emits no inline function that nothing calls.");
        }
        return names;
    }

    private boolean isDefault(Symbol symbol) {
        boolean strong = symbol.linkage() == Linkage.EXTERNAL || symbol.linkage() == Linkage.WEAK_ODR;
        // A static variable belongs to one translation unit. Two libraries that exported theirs could not be linked.
        boolean marked = used.contains(symbol.name())
                && symbol.linkage() != Linkage.WEAK
                && (symbol.isFunction() || !symbol.linkage().isLocal());
        // The toolchain's own copies of the device libraries are never strong, so this library is one of them itself.
        return ((strong || marked || isOverridable(symbol)) && !isToolchains(symbol.name()))
                || (symbol.isStrong() && isDeviceLibraries(symbol.name()));
    }

    private static boolean isOverridable(Symbol symbol) {
        return symbol.linkage() == Linkage.WEAK && !RUNTIME.contains(symbol.name()) && !isToolchains(symbol.name());
    }

    /** The user's weak definitions, which are defaults for another module to replace. */
    public SortedSet<String> overridable() {
        return candidates()
                .filter(Exports::isOverridable)
                .map(Symbol::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the symbols that a header declares, after checking that this module or a dependency defines each one that is not excluded. */
    public List<String> declared(
            String header, List<String> names, Set<String> excluded, List<String> offered, Demangler demangler) {
        if (names.isEmpty()) {
            throw new BuildException("The export header " + header + " declares no __device__ function or variable for "
                    + where + ". Templates, and static and inline functions, do not count.");
        }
        Set<String> defined = new HashSet<>(offered);
        defined.addAll(excluded);
        candidates().forEach(symbol -> defined.add(symbol.name()));
        List<String> missing =
                names.stream().filter(name -> !defined.contains(name)).toList();
        if (!missing.isEmpty()) {
            StringBuilder message = new StringBuilder(header + " declares what " + where + " does not define:");
            for (int i = 0; i < missing.size(); i++) {
                String shown = demangler.apply(missing.get(i));
                message.append("\n  ").append(shown).append('.').append(i < 20 ? advice(shown, demangler) : "");
            }
            throw new MissingCodeException(
                    message
                            + "\nDefine each one as it is declared, or list it in <excludeExports>. If the consumer supplies it, list it in <imports>.");
        }
        return names;
    }

    /** The kernels, of which there must be one. */
    public List<String> kernels() {
        List<String> names = candidates()
                .filter(symbol -> symbol.isKernel())
                .map(Symbol::name)
                .toList();
        if (names.isEmpty()) {
            throw new MissingCodeException(
                    where
                            + " has no kernel to make a code object of. Add a __global__ or __kernel function that is not static, or turn <codeObjects> off.");
        }
        return names;
    }

    /** Takes what some patterns select out of the exports. Returns a warning for each pattern that selects none. */
    public List<String> exclude(Set<String> exports, List<SymbolPattern> patterns, Demangler demangler) {
        if (patterns.isEmpty()) {
            return List.of();
        }
        List<String> all = List.copyOf(exports);
        SymbolIndex index = new SymbolIndex(all, demangler);
        List<String> warnings = new ArrayList<>();
        for (SymbolPattern pattern : patterns) {
            List<String> found = index.matching(pattern);
            found.forEach(exports::remove);
            if (found.isEmpty()) {
                warnings.add("'" + pattern + "' in <excludeExports> matches no export of " + where + "."
                        + (warnings.size() < 20
                                ? Spelling.hint(
                                        pattern.text(),
                                        all.stream()
                                                .map(name -> SymbolPattern.qualifiedName(demangler.apply(name)))
                                                .toList())
                                : ""));
            }
        }
        if (exports.isEmpty()) {
            throw new BuildException("<excludeExports> takes away every export of " + where + ". Narrow its patterns.");
        }
        return warnings;
    }

    /** The symbols that the patterns select, in this module and among the dependencies' exports. Each pattern must select something. */
    public SortedSet<String> matching(List<SymbolPattern> patterns, List<String> offered, Demangler demangler) {
        SortedSet<String> names = new TreeSet<>();
        List<String> faults = new ArrayList<>();
        Map<String, Symbol> candidates = new LinkedHashMap<>();
        candidates().forEach(symbol -> candidates.put(symbol.name(), symbol));
        SymbolIndex own = new SymbolIndex(candidates.keySet(), demangler);
        SymbolIndex theirs = new SymbolIndex(offered, demangler);
        for (SymbolPattern pattern : patterns) {
            List<String> found = candidates.containsKey(pattern.text())
                    ? List.of(pattern.text())
                    : own.matching(pattern).stream()
                            .filter(name -> takes(pattern, requireNonNull(candidates.get(name))))
                            .toList();
            List<String> borrowed = theirs.matching(pattern);
            names.addAll(found);
            names.addAll(borrowed);
            if (found.isEmpty() && borrowed.isEmpty()) {
                faults.add("Export '" + pattern + "' matches nothing in " + where + "."
                        + (faults.size() < 20 ? advice(pattern.text(), demangler) : ""));
            }
        }
        if (!faults.isEmpty()) {
            throw new MissingCodeException(
                    String.join("\n", faults) + "\nAn export must be a definition, and in HIP a __device__ one. Clang"
                            + " emits an inline function that nothing calls only if it is marked __attribute__((used)).");
        }
        return names;
    }

    /**
     * Whether a pattern that matches a symbol exports it. A glob skips the toolchain's own symbols, and takes an inline
     * function only by its symbol name, not by its demangled name.
     */
    private boolean takes(SymbolPattern pattern, Symbol symbol) {
        if (!pattern.isGlob() || isDefault(symbol)) {
            return true;
        }
        boolean cpp = symbol.name().startsWith("_Z");
        return pattern.matches(symbol.name())
                && !isToolchains(symbol.name())
                && (!cpp || pattern.text().startsWith("_Z"));
    }

    /** A "Did you mean" hint with the definition whose name is nearest. */
    String advice(String wanted, Demangler demangler) {
        Map<String, Symbol> known = new HashMap<>();
        symbols.values().stream()
                .filter(symbol ->
                        symbol.defined() && symbol.linkage() != Linkage.PRIVATE && !isToolchains(symbol.name()))
                .filter(symbol -> symbol.linkage() != Linkage.APPENDING)
                .forEach(symbol -> known.merge(
                        SymbolPattern.qualifiedName(demangler.apply(symbol.name())),
                        symbol,
                        (first, second) -> first.isVisible() ? first : second));
        return Spelling.nearest(SymbolPattern.qualifiedName(wanted), known.keySet())
                .map(known::get)
                .map(symbol -> " Did you mean '" + demangler.apply(symbol.name()) + "'?"
                        + (symbol.linkage().isLocal() ? " It is static, and must not be." : ""))
                .orElse("");
    }

    private Stream<Symbol> candidates() {
        // llvm-link adds a suffix such as .1 to the second static function of a name, and no consumer can call that.
        return symbols.values().stream()
                .filter(symbol -> symbol.isVisible()
                        || (symbol.defined()
                                && used.contains(symbol.name())
                                && !symbol.name().contains(".")));
    }

    /**
     * Variables that must stay visible without being exports: those that the host looks up, and those of inline
     * definitions, of which a kernel that includes the same header would otherwise have a second copy.
     */
    public SortedSet<String> sharedVariables() {
        SortedSet<String> names = new TreeSet<>();
        for (Symbol symbol : symbols.values()) {
            boolean inline = symbol.linkage() == Linkage.LINKONCE_ODR || symbol.linkage() == Linkage.WEAK_ODR;
            boolean shared = symbol.kind() == Symbol.Kind.HOST_VARIABLE
                    || (inline
                            && (symbol.kind() == Symbol.Kind.VARIABLE || symbol.kind() == Symbol.Kind.SHARED_VARIABLE));
            if (shared && symbol.isVisible() && !isToolchains(symbol.name())) {
                names.add(symbol.name());
            }
        }
        return names;
    }

    /**
     * The functions to remove from {@code llvm.used} and {@code llvm.compiler.used}. A consumer's link keeps everything
     * on those lists, so only functions that assembly may call by name stay on them.
     */
    public Set<String> released() {
        Set<String> functions = used.stream()
                .filter(name -> requireNonNull(symbols.get(name)).isFunction())
                .collect(Collectors.toSet());
        if (!functions.isEmpty()) {
            module.assembly().forEach(text -> functions.removeIf(text::contains));
        }
        return functions;
    }

    /**
     * The variables behind threadIdx and similar built-ins, which HIP 5 defines so that the host could look them up.
     */
    public Set<String> builtIns() {
        return symbols.keySet().stream()
                .filter(name -> name.contains("__HIP_Coordinates"))
                .collect(Collectors.toSet());
    }

    /**
     * Variables to delete: clang's marker for each translation unit, and its lists of symbols that only host code uses,
     * which would keep those symbols alive or undefined.
     */
    public Set<String> markers() {
        return symbols.keySet().stream()
                .filter(name -> name.startsWith("__hip_cuid_") || name.startsWith("__clang_gpu_used_external"))
                .collect(Collectors.toSet());
    }

    /** Whether a symbol comes from HIP, clang or the device libraries, and not from the user's code. */
    public static boolean isToolchains(String name) {
        return name.contains("__HIP_")
                || isDeviceLibraries(name)
                || Stream.of("__hip_", "__cxa_", "__assert", "__clang_").anyMatch(name::startsWith);
    }

    /** Whether a name is one of ocml's, ockl's or their control constants'. */
    static boolean isDeviceLibraries(String name) {
        return name.startsWith("__oclc_") || name.startsWith("__ocml_") || name.startsWith("__ockl_");
    }
}
