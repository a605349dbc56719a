package dev.rocmbitcode.model.library;

import java.util.List;

/** A preset for optimization and debug information. No preset uses -O0, which overflows a GPU's scratch space. */
public enum BuildType {
    RELEASE("Release", Optimization.O3),
    REL_WITH_DEB_INFO("RelWithDebInfo", Optimization.O3),
    DEBUG("Debug", Optimization.O1),
    DEBUG_FAST("DebugFast", Optimization.O1);

    private final String text;
    private final Optimization optimization;

    BuildType(String text, Optimization optimization) {
        this.text = text;
        this.optimization = optimization;
    }

    @Override
    public String toString() {
        return text;
    }

    public Optimization optimization() {
        return optimization;
    }

    public boolean hasDebugInfo() {
        return this != RELEASE;
    }

    /** The arguments that turn debug information on. */
    public List<String> debugArguments() {
        return this == DEBUG ? List.of("-g", "-ggdb3") : List.of("-g");
    }
}
