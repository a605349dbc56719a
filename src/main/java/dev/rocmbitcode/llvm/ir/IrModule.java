package dev.rocmbitcode.llvm.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A summary of an IR module: its symbols, attributes and flags, without function bodies.
 *
 * @param symbols by name, in the module's order
 * @param used the names in {@code llvm.used} and {@code llvm.compiler.used}
 * @param assembly each distinct piece of inline and module assembly
 * @param attributeGroups the attributes of each group, by its number, such as {@code #0}
 * @param requirements for each module flag with the Require behavior, by its node, the key of the flag that it requires
 */
public record IrModule(
        String triple,
        Map<String, Symbol> symbols,
        Set<String> used,
        Set<String> assembly,
        Map<String, List<String>> attributeGroups,
        List<ModuleFlag> flags,
        Map<String, String> requirements) {

    public static IrModule read(Path text) throws IOException {
        ModuleScanner scanner = new ModuleScanner();
        Lines.read(text, scanner::accept);
        return scanner.module();
    }

    /** The version in the module flag, such as 5; empty where there is no such flag. */
    public OptionalInt codeObjectVersion() {
        return versionFlag().stream()
                .mapToInt(flag -> Integer.parseInt(flag.value().replace("i32 ", "")) / 100)
                .findFirst();
    }

    public Optional<ModuleFlag> versionFlag() {
        return flags.stream()
                .filter(flag -> ModuleFlag.CODE_OBJECT_VERSION.contains(flag.key()))
                .findFirst();
    }

    /** The node of the version flag, if there is one. */
    public Set<String> versionFlagNodes() {
        return versionFlag().map(flag -> Set.of(flag.node())).orElse(Set.of());
    }

    /**
     * The nodes of the module flags that a module with only the given symbols does not need. Clang marks each
     * translation unit with its kind of printf, used or not, and LLVM refuses to link two kinds.
     */
    public Set<String> unusedFlagNodes(Collection<String> names) {
        boolean prints = names.stream()
                .anyMatch(name -> name.startsWith("__ockl_printf_begin")
                        || name.startsWith("__printf_alloc")
                        || name.equals("printf"));
        return flags.stream()
                .filter(flag -> !prints && flag.key().equals("amdgpu_printf_kind"))
                .map(ModuleFlag::node)
                .collect(Collectors.toSet());
    }

    /** Every value that a string attribute such as {@code target-cpu} has in the module. */
    public SortedSet<String> attributeValues(String key) {
        String prefix = "\"" + key + "\"=";
        return attributeGroups.values().stream()
                .flatMap(List::stream)
                .filter(attribute -> attribute.startsWith(prefix))
                .map(attribute -> Syntax.unquote(attribute.substring(prefix.length())))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The processors that its code is for, from its functions and its triple. Empty if it names none. */
    public SortedSet<String> processors() {
        NavigableSet<String> processors = new TreeSet<>(attributeValues("target-cpu"));
        // A triple may name a generic target. If the functions name a specific processor, that one counts.
        Triple.processor(triple)
                .filter(processor -> processors.isEmpty() || !processor.endsWith("-generic"))
                .ifPresent(processors::add);
        return processors;
    }

    /**
     * The target ID features that its code assumes, such as {@code xnack-}, from its functions and its module flags.
     */
    public SortedSet<String> targetIdFeatures() {
        SortedSet<String> features = new TreeSet<>();
        for (String name : List.of("sramecc", "xnack")) {
            Stream.of("+", "-").filter(sign -> hasFeature(sign + name)).forEach(sign -> features.add(name + sign));
            flags.stream()
                    .filter(flag -> flag.key().equals("amdgpu." + name))
                    .forEach(flag -> features.add(name + (flag.value().equals("i32 0") ? "-" : "+")));
        }
        return features;
    }

    /** Whether some function has a target feature, such as {@code +wavefrontsize64}. */
    public boolean hasFeature(String feature) {
        return attributeValues("target-features").stream()
                .anyMatch(list -> ("," + list + ",").contains("," + feature + ","));
    }

    public List<Symbol> unresolved() {
        return symbols.values().stream().filter(Symbol::isUnresolved).toList();
    }
}
