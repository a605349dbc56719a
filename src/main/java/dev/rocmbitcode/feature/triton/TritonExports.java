package dev.rocmbitcode.feature.triton;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Global;
import dev.rocmbitcode.llvm.ir.IrModule;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleText;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.Exports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What Triton can make of the exports of one finished file.
 *
 * @param withDynamicShared the exported functions that use {@code extern __shared__} memory
 * @param variables the visible ones, except those that C++ lets several libraries define
 * @param hostVariables the C++ name of each variable that the host can look up, by its symbol
 */
public record TritonExports(
        List<TritonExport> all,
        List<String> withDynamicShared,
        List<String> variables,
        Map<String, String> hostVariables) {

    /** Reads a file. {@code described} are its translation units with debug information; without them, types come from IR alone. */
    public static TritonExports read(Tools tools, Job job, LibraryFile file, List<Path> described) throws IOException {
        Set<String> exports = new TreeSet<>(file.symbols().exports().keySet());
        Map<String, Prototype> prototypes = prototypes(tools, job, exports, described);
        Path text = tools.disassemble(job, file.file(), "library.ll");
        Map<String, Symbol> symbols = IrModule.read(text).symbols();
        Demangler demangler = new Demangler(tools, job, symbols.keySet());
        Map<String, String> shared;
        Map<String, String> undefined;
        Map<String, Symbol> definitions = new HashMap<>();
        try (ModuleText module = ModuleText.open(text)) {
            for (Global global : module.globals()) {
                definitions.put(
                        global.name(),
                        requireNonNull(symbols.get(definition(module, global).name())));
            }
            shared = reaching(
                    module, symbols.values().stream().filter(symbol -> symbol.kind() == Symbol.Kind.DYNAMIC_SHARED));
            undefined = reaching(module, symbols.values().stream().filter(Symbol::isUnresolved));
        }

        List<TritonExport> all = new ArrayList<>();
        List<String> withDynamicShared = new ArrayList<>();
        exports.forEach(symbol -> {
            Symbol definition = requireNonNull(definitions.get(symbol));
            String callee = exports.contains(definition.name()) ? definition.name() : symbol;
            String shown = demangler.apply(symbol);
            String obstacle = "";
            if (definition.kind() == Symbol.Kind.KERNEL) {
                obstacle = "it is a kernel";
            } else if (!definition.isFunction()) {
                obstacle = TritonExport.VARIABLE;
            } else if (shared.containsKey(symbol)) {
                obstacle = "it uses extern __shared__ memory, for which Triton sets none aside";
                withDynamicShared.add(shown);
            } else if (undefined.containsKey(symbol)) {
                obstacle =
                        "it needs " + demangler.apply(undefined.get(symbol)) + ", which the library leaves undefined";
            }
            all.add(
                    obstacle.isEmpty()
                            ? Signatures.export(
                                    symbol,
                                    callee,
                                    shown,
                                    definition.signature(),
                                    Optional.ofNullable(prototypes.get(symbol)))
                            : TritonExport.uncallable(symbol, shown, obstacle));
        });
        List<String> variables = symbols.values().stream()
                .filter(symbol -> symbol.isVisible() && !symbol.isFunction() && symbol.kind() != Symbol.Kind.ALIAS)
                .filter(symbol ->
                        symbol.linkage() == Linkage.EXTERNAL || symbol.linkage().isReplaceable())
                .map(Symbol::name)
                .toList();
        Map<String, String> hostVariables = new TreeMap<>();
        file.symbols().variables().stream()
                // A __managed__ variable has a second symbol for its initial value.
                .filter(symbol -> !Exports.isToolchains(symbol) && !symbol.endsWith(".managed"))
                .forEach(symbol -> hostVariables.put(symbol, demangler.apply(symbol)));
        return new TritonExports(all, withDynamicShared, variables, hostVariables);
    }

    private static Map<String, Prototype> prototypes(Tools tools, Job job, Set<String> symbols, List<Path> units)
            throws IOException {
        Map<String, Prototype> prototypes = new HashMap<>();
        for (Path unit : units) {
            try (ModuleText module = ModuleText.open(tools.disassemble(job, unit, "unit.ll"))) {
                for (Global global : module.globals()) {
                    Global function = definition(module, global);
                    // Another unit may have a static function of the same name.
                    if (function.isFunctionWithBody()
                            && symbols.contains(global.name())
                            && !(global.linkage().isLocal() && prototypes.containsKey(global.name()))) {
                        new DebugInfo(module)
                                .prototype(function)
                                .ifPresent(prototype -> prototypes.put(global.name(), prototype));
                    }
                }
            }
        }
        return prototypes;
    }

    /** What an alias stands for, or else the global itself. Clang makes most constructors and destructors aliases. */
    private static Global definition(ModuleText module, Global global) throws IOException {
        List<Global> named =
                global.kind() == Global.Kind.ALIAS ? module.uses(global).all() : List.of();
        return named.size() == 1 ? definition(module, named.get(0)) : global;
    }

    /** For each global that uses one of some symbols, directly or not, that symbol. */
    private static Map<String, String> reaching(ModuleText module, Stream<Symbol> wanted) throws IOException {
        Map<String, String> reached = new LinkedHashMap<>();
        wanted.forEach(symbol -> reached.put(symbol.name(), symbol.name()));
        if (reached.isEmpty()) {
            return reached;
        }
        Map<String, List<String>> users = new HashMap<>();
        for (Global user : module.globals()) {
            module.uses(user)
                    .all()
                    .forEach(used -> users.computeIfAbsent(used.name(), key -> new ArrayList<>())
                            .add(user.name()));
        }
        for (Deque<String> pending = new ArrayDeque<>(reached.keySet()); !pending.isEmpty(); ) {
            String used = pending.remove();
            for (String user : users.getOrDefault(used, List.of())) {
                if (reached.putIfAbsent(user, requireNonNull(reached.get(used))) == null) {
                    pending.add(user);
                }
            }
        }
        return reached;
    }
}
