package dev.rocmbitcode.feature.test.budgets;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.List;
import java.util.Map;

/**
 * Limits on the registers and memory that kernels and exports may use.
 *
 * @param symbols the symbols that it applies to; empty for all
 * @param targets the GPU targets that it applies to; empty for all
 */
public record Budget(List<SymbolPattern> symbols, List<GpuTarget> targets, Map<Resource, Long> limits) {
    public Budget {
        if (limits.isEmpty()) {
            throw new BuildException("A <budget> limits nothing. Give it <vgprs>, <sgprs>, <scratch> or <lds>.");
        }
    }

    boolean appliesTo(GpuTarget target) {
        return targets.isEmpty() || targets.stream().anyMatch(listed -> meet(listed, target));
    }

    List<GpuTarget> targetsMissingFrom(List<GpuTarget> built) {
        return targets.stream()
                .filter(listed -> built.stream().noneMatch(target -> meet(listed, target)))
                .toList();
    }

    private static boolean meet(GpuTarget one, GpuTarget other) {
        return one.covers(other) || other.covers(one);
    }

    /** A sentence for each limit that a kernel or function exceeds. */
    List<String> excesses(Usage usage) {
        if (!symbols.isEmpty() && symbols.stream().noneMatch(pattern -> selects(pattern, usage))) {
            return List.of();
        }
        return limits.entrySet().stream()
                .flatMap(limit -> limit.getKey().excess(usage, limit.getValue()).stream())
                .toList();
    }

    static boolean selects(SymbolPattern pattern, Usage usage) {
        return pattern.matches(usage.symbol()) || pattern.matchesSignature(usage.shown());
    }
}
