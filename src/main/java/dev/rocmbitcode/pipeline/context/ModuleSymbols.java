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
    /** A {@code __managed__} variable is a pointer. Its value has the same name, with this after it. */
    public static final String MANAGED = ".managed";
}
