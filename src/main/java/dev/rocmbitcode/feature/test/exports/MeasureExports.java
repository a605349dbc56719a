package dev.rocmbitcode.feature.test.exports;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.feature.test.check.RunCheck;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds to an {@link ExportPass}'s figures those that no test needs, and writes the {@link Costs} as JSON. */
record MeasureExports(
        Tools tools,
        Command backend,
        GpuTarget target,
        @Input Path module,
        @Input Path verdict,
        @Input Path assembly,
        @Output Path costs)
        implements Task {
    @Override
    public void run(Job job) throws IOException {
        Verdict passed = RunCheck.read(verdict);
        Json.write(
                job.output(costs),
                passed.status() == Verdict.Status.PASSED
                        ? measure(job, passed.usages())
                        : new Costs(passed.message(), Usage.UNKNOWN, Map.of()));
    }

    private Costs measure(Job job, List<Usage> usages) throws IOException {
        AssemblyListing listing = AssemblyListing.read(assembly, target, List.of());
        Occupancy occupancy = new Occupancy(
                job,
                backend,
                target,
                usages.stream().mapToInt(Usage::vgprs).max().orElse(0));
        Map<String, Long> shared = sharedBytes(job);
        Map<String, Costs.Cost> exports = new TreeMap<>();
        for (Usage usage : usages) {
            String symbol = usage.symbol();
            exports.put(
                    symbol,
                    usage.kernel()
                            ? new Costs.Cost(
                                    usage,
                                    symbol,
                                    usage.ldsBytes(),
                                    Math.min(occupancy.of(usage), listing.occupancy(symbol)))
                            : new Costs.Cost(
                                    usage,
                                    listing.aliasee(symbol),
                                    shared.getOrDefault(symbol, 0L),
                                    occupancy.of(usage)));
        }
        return new Costs("", listing.codeBytes(), exports);
    }

    /** The size of the shared variables that each global reaches. The back end lays them out only for a kernel. */
    private Map<String, Long> sharedBytes(Job job) throws IOException {
        Map<String, Long> bytes = new HashMap<>();
        try (ModuleText text = ModuleText.open(tools.disassemble(job, module, "module.ll"))) {
            Map<Global, Set<Global>> users = text.users();
            for (Global global : text.globals()) {
                if (global.symbol().kind() == Symbol.Kind.SHARED_VARIABLE
                        && global.symbol().shape() instanceof Shape.Variable variable) {
                    Set<Global> reached = new HashSet<>();
                    Deque<Global> pending = new ArrayDeque<>(List.of(global));
                    for (Global next = pending.poll(); next != null; next = pending.poll()) {
                        users.getOrDefault(next, Set.of()).stream()
                                .filter(reached::add)
                                .forEach(pending::add);
                    }
                    reached.forEach(user -> bytes.merge(user.name(), variable.size(), Long::sum));
                }
            }
        }
        return bytes;
    }
}
