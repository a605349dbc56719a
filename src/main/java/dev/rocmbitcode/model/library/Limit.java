package dev.rocmbitcode.model.library;

import dev.rocmbitcode.base.error.BuildException;

/** Sizes far above any real use. Past one, a build is refused at once instead of running for days. */
public enum Limit {
    VARIANTS(1_000, "variants", "List fewer targets or code object versions"),
    SOURCES(50_000, "sources", "Narrow <includes>, or split the library"),
    COMPILES(200_000, "compiles (sources times targets)", "List fewer targets, or split the library"),
    NESTING(32, "levels of nested source sets", "Flatten <sourceSets>");

    private final long most;
    private final String what;
    private final String remedy;

    Limit(long most, String what, String remedy) {
        this.most = most;
        this.what = what;
        this.remedy = remedy;
    }

    public void check(long count, String library) {
        if (count > most) {
            throw new BuildException(
                    library + " has " + count + " " + what + ", and the limit is " + most + ". " + remedy + ".");
        }
    }
}
