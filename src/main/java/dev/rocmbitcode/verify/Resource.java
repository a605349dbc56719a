package dev.rocmbitcode.verify;

import java.util.Optional;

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

    /** A sentence on how a limit is exceeded, if it is. */
    Optional<String> excess(Usage usage, long limit) {
        long used = switch (this) {
            case VGPRS -> usage.vgprs();
            case SGPRS -> usage.sgprs();
            case SCRATCH -> usage.scratchBytes();
            case LDS -> usage.ldsBytes();
        };
        boolean unbounded = this == SCRATCH && usage.dynamicStack();
        String amount =
                unbounded ? "a stack of unknown size (recursion, an indirect call or alloca)" : used + " " + unit;
        return unbounded || used > limit
                ? Optional.of(
                        "'" + usage.shown() + "' uses " + amount + ", and its budget is " + limit + " " + unit + ".")
                : Optional.empty();
    }
}
