package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;
import java.util.Locale;
import java.util.Optional;

/** An optimization level. */
public enum Optimization {
    O0,
    O1,
    O2,
    O3,
    OS,
    OZ;

    /** Reads {@code 2}, {@code O2} or {@code -O2}. */
    public static Optimization parse(String text) {
        String level = "O" + text.replaceFirst("^-?[Oo]", "");
        for (Optimization candidate : values()) {
            if (candidate.name().equalsIgnoreCase(level)) {
                return candidate;
            }
        }
        throw new BuildException("'" + text + "' is not an optimization level. Use 0, 1, 2, 3, s or z.");
    }

    /** The level that an option of the compiler proper selects, if it selects one. */
    static Optional<Optimization> ofArgument(String argument) {
        return switch (argument) {
            case "-O", "-Og" -> Optional.of(O1);
            case "-O4", "-Ofast" -> Optional.of(O3);
            case "-O0", "-O1", "-O2", "-O3", "-Os", "-Oz" -> Optional.of(parse(argument));
            default -> Optional.empty();
        };
    }

    /** The level for optimizing in the linker, which has none for size. */
    public int linkerLevel() {
        return switch (this) {
            case O0 -> 0;
            case O1 -> 1;
            case O2, OS, OZ -> 2;
            case O3 -> 3;
        };
    }

    /** As clang and opt spell it: O3, Os. */
    @Override
    public String toString() {
        return "O" + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
