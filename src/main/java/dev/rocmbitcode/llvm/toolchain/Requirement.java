package dev.rocmbitcode.llvm.toolchain;

import java.util.function.Predicate;

/**
 * A condition on a version.
 *
 * @param text how the user wrote it
 */
public record Requirement(String text, Predicate<String> test) {
    public static final Requirement ANY = new Requirement("", version -> true);
}
