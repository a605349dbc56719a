package dev.rocmbitcode.pipeline;

import java.util.List;
import java.util.Map;

/**
 * What the check of a finished module found in it.
 *
 * @param exports the IR type of each, by name
 * @param variables the device variables that the host can look up
 */
record ModuleSymbols(Map<String, String> exports, List<String> variables, List<String> imports) {}
