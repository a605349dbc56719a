package dev.rocmbitcode.pipeline.symbols;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.llvm.ir.Shape;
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
    private static final Set<String> WHICH_GPU = Set.of("__oclc_ISA_version");
    private static final Set<String> WHICH_WAVES =
            Set.of("__oclc_wavefrontsize64", "__oclc_wavefrontsize_log2", "llvm.amdgcn.wavefrontsize");

    /** A global that an export needs, and whether a function on the way there has asked for the wave size. */
    private record Reached(Global global, boolean knowsWaves) {}

    public void require(Tools tools, Job job, Subject subject, Collection<String> exports) throws IOException {
        Map<String, String> faults = new TreeMap<>();
        Deque<Reached> pending = new ArrayDeque<>();
        exports.forEach(name -> Optional.ofNullable(module.find(Names.global(name)))
                .ifPresent(export -> pending.add(new Reached(export, false))));
        Set<Reached> seen = new HashSet<>();
        for (Reached next = pending.poll(); next != null; next = pending.poll()) {
            Global global = next.global;
            if (seen.add(next) && isOwn(global)) {
                fault(global, next.knowsWaves).ifPresent(fault -> faults.put(global.name(), fault));
                if (!asks(global, WHICH_GPU, new HashSet<>())) {
                    boolean knowsWaves = next.knowsWaves || asks(global, WHICH_WAVES, new HashSet<>());
                    module.uses(global).all().forEach(used -> pending.add(new Reached(used, knowsWaves)));
                }
            }
        }
        // Clang puts the value of a constant straight into the code that uses it, so the definition alone is a fault.
        if (seen.stream().anyMatch(reached -> reached.global.symbol().isFunction())) {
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

    /** The device libraries are not checked. Their API has functions for only some GPUs, such as those for images. */
    private static boolean isOwn(Global global) {
        return global.hasBody()
                && !Exports.isDeviceLibraries(global.name())
                && !global.name().startsWith("__llvm_amdgcn_");
    }

    /** Whether a function uses one of some symbols, itself or through helpers that take no argument, such as {@code has_dot()}. */
    private boolean asks(Global function, Set<String> questions, Set<Global> seen) {
        return module.uses(function).all().stream()
                .anyMatch(used -> questions.contains(used.name())
                        || (isOwn(used)
                                && used.symbol().shape() instanceof Shape.Function helper
                                && helper.parameters().isEmpty()
                                && seen.add(used)
                                && asks(used, questions, seen)));
    }

    private Optional<String> fault(Global global, boolean knowsWaves) {
        List<Clause> attributes = module.attributes(global);
        List<String> features = Clause.find(attributes, "target-features").map(Clause::list).orElse(List.of()).stream()
                .filter(feature -> feature.startsWith("+") && !(knowsWaves && feature.startsWith("+wavefrontsize")))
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
                .or(() -> module.uses(global).all().stream()
                        .filter(other -> other.name().startsWith(CONTROL) && other.hasBody())
                        .findFirst()
                        .map(other -> "uses a fixed value of " + other.name()));
    }
}
