package dev.rocmbitcode.llvm.ir;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What a module says of the GPU that it is for.
 *
 * @param cpus each {@code target-cpu} of its functions
 * @param featureLists each distinct {@code target-features} of its functions, such as {@code [+dpp, -xnack]}
 */
public record ModuleTarget(String triple, Set<String> cpus, Set<List<String>> featureLists, List<ModuleFlag> flags) {

    /** The version in the module flag, such as 5; empty where there is no such flag. */
    public Optional<Integer> codeObjectVersion() {
        return versionFlag().flatMap(ModuleFlag::value).map(value -> Integer.parseInt(value) / 100);
    }

    public Optional<ModuleFlag> versionFlag() {
        return flags.stream().filter(ModuleFlag::isVersion).findFirst();
    }

    /** The processors that its code is for, from its functions and its triple. Empty if it names none. */
    public SortedSet<String> processors() {
        NavigableSet<String> processors = new TreeSet<>(cpus);
        // A triple may name a generic target. If the functions name a specific processor, that one counts.
        Triple.processor(triple)
                .filter(processor -> cpus.isEmpty() || !processor.endsWith("-generic"))
                .ifPresent(processors::add);
        return processors;
    }

    /** The features of all its functions, such as {@code +wavefrontsize64}. After LLVM 23, xnack and sramecc are module flags. */
    public SortedSet<String> features() {
        NavigableSet<String> features = new TreeSet<>();
        featureLists.forEach(features::addAll);
        for (ModuleFlag flag : flags) {
            if (flag.key().equals("amdgpu.sramecc") || flag.key().equals("amdgpu.xnack")) {
                features.add((flag.value().equals(Optional.of("0")) ? "-" : "+")
                        + flag.key().substring("amdgpu.".length()));
            }
        }
        return features;
    }
}
