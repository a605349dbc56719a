package dev.rocmbitcode.feature.test.budgets;

import dev.rocmbitcode.build.config.CompoundElement;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.SymbolPattern;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@code <budget>} for test kernels and exports. */
public final class BudgetElement extends CompoundElement {
    private @Nullable List<String> symbols;

    private @Nullable List<String> gpuTargets;

    private @Nullable String vgprs;

    private @Nullable String sgprs;

    private @Nullable String scratch;

    private @Nullable String lds;

    public Budget read() {
        Map<Resource, Long> limits = new EnumMap<>(Resource.class);
        Values.text(vgprs).ifPresent(text -> limits.put(Resource.VGPRS, count("vgprs", text)));
        Values.text(sgprs).ifPresent(text -> limits.put(Resource.SGPRS, count("sgprs", text)));
        Values.text(scratch).ifPresent(text -> limits.put(Resource.SCRATCH, bytes("scratch", text)));
        Values.text(lds).ifPresent(text -> limits.put(Resource.LDS, bytes("lds", text)));
        return new Budget(
                Values.list(symbols).stream().map(SymbolPattern::new).toList(),
                Values.words(gpuTargets).stream().map(GpuTarget::parse).toList(),
                limits);
    }

    private static long count(String name, String text) {
        return Values.count("budget/" + name, text, 0, 0);
    }

    private static long bytes(String name, String text) {
        return text.matches("\\d+") ? count(name, text) : Values.bytes("budget/" + name, text, 0);
    }
}
