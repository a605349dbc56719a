package dev.rocmbitcode.llvm.ir;

import java.util.Locale;

/** How a symbol takes part in linking, as in LLVM's language reference. */
public enum Linkage {
    EXTERNAL,
    EXTERN_WEAK,
    AVAILABLE_EXTERNALLY,
    WEAK,
    WEAK_ODR,
    LINKONCE,
    LINKONCE_ODR,
    COMMON,
    APPENDING,
    INTERNAL,
    PRIVATE;

    public static Linkage parse(String keyword) {
        return valueOf(keyword.toUpperCase(Locale.ROOT));
    }

    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isLocal() {
        return this == INTERNAL || this == PRIVATE;
    }

    /** Whether a link may replace a definition with one that means something else. */
    public boolean isReplaceable() {
        return this == WEAK || this == LINKONCE || this == COMMON;
    }

    /** Whether a definition may be dropped where nothing refers to it. */
    public boolean isDiscardable() {
        return isLocal() || this == LINKONCE || this == LINKONCE_ODR || this == AVAILABLE_EXTERNALLY;
    }

    /** The nearest linkage that is visible to other modules and that opt may not discard. */
    public Linkage pinned() {
        return switch (this) {
            case LINKONCE -> WEAK;
            case LINKONCE_ODR -> WEAK_ODR;
            case INTERNAL, PRIVATE -> EXTERNAL;
            default -> this;
        };
    }
}
