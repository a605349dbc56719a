package dev.rocmbitcode.feature.triton;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import dev.rocmbitcode.pipeline.symbols.Exports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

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
        Map<String, Prototype> prototypes =
                prototypes(tools, job, file.symbols().exports().keySet(), described);
        try (ModuleText module = ModuleText.open(tools.disassemble(job, file.file(), "library.ll"))) {
            return read(
                    module,
                    file.symbols(),
                    prototypes,
                    new Demangler(tools, job, module.symbols().keySet()));
        }
    }

    private static TritonExports read(
            ModuleText module, ModuleSymbols symbols, Map<String, Prototype> prototypes, Demangler demangler) {
        Set<String> exports = new TreeSet<>(symbols.exports().keySet());
        Map<String, String> shared = reaching(module, symbol -> symbol.kind() == Symbol.Kind.DYNAMIC_SHARED);
        Map<String, String> undefined =
                reaching(module, symbol -> symbol.isUnresolved() && !Triton.supplies(symbol.name()));
        List<TritonExport> all = new ArrayList<>();
        List<String> withDynamicShared = new ArrayList<>();
        exports.forEach(symbol -> {
            Symbol definition =
                    module.definition(module.get(Names.global(symbol))).symbol();
            String callee = exports.contains(definition.name()) ? definition.name() : symbol;
            String shown = demangler.apply(symbol);
            String obstacle = "";
            if (definition.isKernel()) {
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
                                    symbol, callee, shown, definition, Optional.ofNullable(prototypes.get(symbol)))
                            : TritonExport.uncallable(symbol, shown, obstacle));
        });
        List<String> variables = module.symbols().values().stream()
                .filter(symbol -> symbol.isVisible() && symbol.isVariable())
                .filter(symbol ->
                        symbol.linkage() == Linkage.EXTERNAL || symbol.linkage().isReplaceable())
                .map(Symbol::name)
                .toList();
        Map<String, String> hostVariables = new TreeMap<>();
        symbols.variables().stream()
                .filter(symbol -> !Exports.isToolchains(symbol) && !symbol.endsWith(ModuleSymbols.MANAGED))
                .forEach(symbol -> hostVariables.put(symbol, demangler.apply(symbol)));
        return new TritonExports(all, withDynamicShared, variables, hostVariables);
    }

    private static Map<String, Prototype> prototypes(Tools tools, Job job, Set<String> symbols, List<Path> units)
            throws IOException {
        Map<String, Prototype> prototypes = new HashMap<>();
        for (Path unit : units) {
            try (ModuleText module = ModuleText.open(tools.disassemble(job, unit, "unit.ll"))) {
                for (Global global : module.globals()) {
                    Global function = module.definition(global);
                    // Another unit may have a static function of the same name.
                    if (function.hasBody()
                            && function.symbol().isFunction()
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

    /** For each global that uses one of some symbols, directly or not, that symbol. */
    private static Map<String, String> reaching(ModuleText module, Predicate<Symbol> wanted) {
        Deque<Global> pending = module.globals().stream()
                .filter(global -> wanted.test(global.symbol()))
                .collect(Collectors.toCollection(ArrayDeque::new));
        Map<String, String> reached = new HashMap<>();
        pending.forEach(global -> reached.put(global.name(), global.name()));
        Map<Global, Set<Global>> users = pending.isEmpty() ? Map.of() : module.users();
        for (Global used = pending.poll(); used != null; used = pending.poll()) {
            for (Global user : users.getOrDefault(used, Set.of())) {
                if (reached.putIfAbsent(user.name(), requireNonNull(reached.get(used.name()))) == null) {
                    pending.add(user);
                }
            }
        }
        return reached;
    }
}
