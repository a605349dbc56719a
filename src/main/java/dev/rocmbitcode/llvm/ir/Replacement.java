package dev.rocmbitcode.llvm.ir;

import java.util.regex.Pattern;

/**
 * A regular expression that is applied to each line of text IR.
 *
 * @param with what each match becomes, with {@code $1} for a group
 * @param optional whether it may match nothing
 */
public record Replacement(Pattern pattern, String with, boolean optional) {}
