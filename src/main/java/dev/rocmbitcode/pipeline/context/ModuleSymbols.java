package dev.rocmbitcode.pipeline.context;

import java.util.List;
import java.util.Map;

/**
 * What the check of a finished module found in it.
 *
 * @param exports the IR type of each export, by name
 * @param variables the device variables that the host can look up
 */
public record ModuleSymbols(Map<String, String> exports, List<String> variables, List<String> imports) {
    /** Whether an IR type has a parameter list, as {@code float (i32)} has and {@code addrspace(1) i32} has not. */
    public static boolean isFunction(String type) {
        return type.contains(" (") && !type.startsWith("addrspace(");
    }
}
