package dev.rocmbitcode.build.config;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Optimization;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks what a source set's own arguments change, since some things are done once for the whole library.
 *
 * @param without the set's options if it had no arguments
 */
record SetArguments(String library, List<String> words, CompileOptions without, CompileOptions with) {
    private static final Pattern FOR_THE_OPTIMIZER =
            Pattern.compile("-mllvm|-vectorize-.*|-f(no-)?unroll-loops|-fpass-plugin");
    private static final Set<Optimization> MARK_FUNCTIONS =
            EnumSet.of(Optimization.O0, Optimization.OS, Optimization.OZ);

    void check(Notices notices) {
        String subject = "A source set of " + library + " has the arguments " + Shell.join(words);
        with.invocations().forEach((platform, own) -> {
            Invocation shared = without.invocation(platform);
            if (with.waveSize(platform.target()) != without.waveSize(platform.target())) {
                throw new BuildException(
                        subject + ", which change its wave size on " + platform.target()
                                + ". All of a library has one wave size: move the argument to the library's <compilerArguments>.");
            }
            if (!MARK_FUNCTIONS.contains(own.optimization())
                    && (own.optimization() != shared.optimization()
                            || !own.named(FOR_THE_OPTIMIZER).equals(shared.named(FOR_THE_OPTIMIZER)))) {
                notices.warnOnce(subject
                        + ". What they ask of the optimizer has no effect, as it runs once, on the linked library."
                        + " Move that to the library's <compilerArguments>. Only -O0, -Os and -Oz work for a set.");
            }
            if (with.language() != Language.HIP
                    && !own.values("-mlink-builtin-bitcode").equals(shared.values("-mlink-builtin-bitcode"))) {
                notices.warnOnce(subject
                        + ". They apply to its own code, but not to the device libraries' functions that it calls,"
                        + " which are linked once with the library's math settings.");
            }
        });
    }
}
