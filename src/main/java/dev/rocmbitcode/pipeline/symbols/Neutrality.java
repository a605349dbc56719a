package dev.rocmbitcode.pipeline.symbols;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.pipeline.clang.FixedForOneGpu;
import dev.rocmbitcode.pipeline.context.Subject;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Checks that a module for {@code amdgcn} suits every GPU. It follows the calls from the exports, and stops at a function that asks which GPU it runs
 * on: what such a function calls may need a feature, as in the device libraries.
 */
public record Neutrality(ModuleText module) {
    private static final int MOST_SHOWN = 20;
    private static final String CONTROL = "__oclc_";
    private static final Set<String> QUESTIONS = Set.of(
            "__oclc_ISA_version", "__oclc_wavefrontsize64", "__oclc_wavefrontsize_log2", "llvm.amdgcn.wavefrontsize");

    public void require(Tools tools, Job job, Subject subject, Collection<String> exports) throws IOException {
        Map<String, String> faults = new TreeMap<>();
        Deque<Global> pending = new ArrayDeque<>();
        exports.forEach(
                name -> Optional.ofNullable(module.find(Names.global(name))).ifPresent(pending::add));
        Set<Global> seen = new HashSet<>();
        for (Global global = pending.poll(); global != null; global = pending.poll()) {
            if (seen.add(global) && global.hasBody() && !Exports.isDeviceLibraries(global.name())) {
                String name = global.name();
                List<Global> used = module.uses(global).all();
                fault(global, used).ifPresent(fault -> faults.put(name, fault));
                if (used.stream().noneMatch(other -> QUESTIONS.contains(other.name()))) {
                    pending.addAll(used);
                }
            }
        }
        // Clang puts the value of a constant straight into the code that uses it, so the definition alone is a fault.
        if (seen.stream().anyMatch(global -> global.symbol().isFunction())) {
            module.globals().stream()
                    .filter(global ->
                            global.name().startsWith(CONTROL) && global.symbol().isStrong())
                    .forEach(global ->
                            faults.put(global.name(), "is defined here, and only the consumer may define it"));
        }
        if (!faults.isEmpty()) {
            Demangler demangler = new Demangler(tools, job, faults.keySet());
            throw new BuildException(subject + " must suit every GPU, but:"
                    + faults.entrySet().stream()
                            .limit(MOST_SHOWN)
                            .map(fault -> "\n  " + demangler.apply(fault.getKey()) + " " + fault.getValue())
                            .collect(joining())
                    + (faults.size() > MOST_SHOWN ? "\n  and " + (faults.size() - MOST_SHOWN) + " more" : "")
                    + "\n" + FixedForOneGpu.REMEDY);
        }
    }

    private Optional<String> fault(Global global, List<Global> used) {
        List<Clause> attributes = module.attributes(global);
        List<String> features = Clause.find(attributes, "target-features").map(Clause::list).orElse(List.of()).stream()
                .filter(feature -> feature.startsWith("+"))
                .map(feature -> feature.substring(1))
                .toList();
        return Clause.find(attributes, "target-cpu")
                .filter(cpu -> !cpu.value().isEmpty() && !cpu.value().startsWith("generic"))
                .map(cpu -> "is compiled for " + cpu.value())
                .or(() -> features.stream()
                        .filter(feature -> feature.startsWith("wavefrontsize"))
                        .findFirst()
                        .map(feature -> "fixes the wave size (" + feature + ")"))
                .or(() -> features.isEmpty()
                        ? Optional.empty()
                        : Optional.of("needs the feature " + String.join(", ", features)))
                .or(() -> used.stream()
                        .filter(other -> other.name().startsWith(CONTROL) && other.hasBody())
                        .findFirst()
                        .map(other -> "uses a fixed value of " + other.name()));
    }
}
