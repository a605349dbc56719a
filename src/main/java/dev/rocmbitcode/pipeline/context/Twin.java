package dev.rocmbitcode.pipeline.context;

import java.util.List;
import org.codehaus.plexus.util.StringUtils;

/** A second build of the libraries and the test programs, which the tests make beside the real one.  */
public enum Twin {
    /** The real build. */
    NONE(),
    /** It has source lines. Without the second argument, a function has a name only if something is inlined into it. */
    LINES("-gline-tables-only", "-fdebug-info-for-profiling"),
    /** It is not optimized, so a debugger finds every variable. */
    DEBUG("-g", "-O0"),
    /** It counts what runs. The driver does not pass its own flags for that on to a device's compile. */
    COVERAGE(
            "-Xclang",
            "-fprofile-instrument=clang",
            "-Xclang",
            "-fcoverage-mapping",
            "-Xclang",
            "-fcoverage-compilation-dir=.");

    private final String arguments;

    Twin(String... arguments) {
        this.arguments = String.join(" ", arguments);
    }

    /** What its device code is compiled with, after all other arguments. */
    public List<String> arguments() {
        return List.of(StringUtils.split(arguments));
    }
}
