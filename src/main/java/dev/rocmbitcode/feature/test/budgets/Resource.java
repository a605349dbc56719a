package dev.rocmbitcode.feature.test.budgets;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.Optional;
import java.util.stream.Stream;

/** What a budget can limit. */
public enum Resource {
    VGPRS("VGPRs"),
    SGPRS("SGPRs"),
    SCRATCH("bytes of scratch"),
    LDS("bytes of LDS");

    private final String unit;

    Resource(String unit) {
        this.unit = unit;
    }

    private long figure(Usage usage) {
        return switch (this) {
            case VGPRS -> usage.vgprs();
            case SGPRS -> usage.sgprs();
            case SCRATCH -> usage.scratchBytes();
            case LDS -> usage.ldsBytes();
        };
    }

    /** All that a kernel or function uses, as text. */
    public static String amounts(Usage usage) {
        return Stream.of(values())
                .filter(resource -> resource != LDS || usage.ldsBytes() != 0)
                .map(resource -> resource.amount(usage))
                .collect(joining(", "));
    }

    /** The amount used, as text such as {@code 12 VGPRs}. */
    private String amount(Usage usage) {
        if (this == SCRATCH && usage.dynamicStack()) {
            return "a stack of unknown size (recursion, alloca, or a call to a pointer or an import)";
        }
        return (figure(usage) == Usage.UNKNOWN ? "an unknown number of" : figure(usage)) + " " + unit;
    }

    /** A message if the usage exceeds the limit, or is unknown and so might. */
    public Optional<String> excess(Usage usage, long limit) {
        boolean unknown = figure(usage) == Usage.UNKNOWN || (this == SCRATCH && usage.dynamicStack());
        return unknown || figure(usage) > limit
                ? Optional.of("'" + usage.shown() + "' uses " + amount(usage) + ", and its budget is " + limit + " "
                        + unit + ".")
                : Optional.empty();
    }
}
