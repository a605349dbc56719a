package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Optimization;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options of a compile that matter to LLVM's optimizer, which runs as a separate step on the linked library. */
public record OptimizerOptions(Invocation invocation) {
    /** Options that took effect when each source was compiled, and must not be applied a second time. */
    private static final Pattern SPENT = Pattern.compile(
            ArgumentInputs.PREPROCESSOR
                    + "|-mlink-.*|-emit-llvm-.*|-disable-llvm-(passes|optzns)|-include-pch|-load|-(add-)?plugin.*|-fembed-offload-object");

    /** Options that only affect clang's own pass pipeline, so that opt cannot apply them. */
    private static final Pattern BUILDS_PIPELINE = Pattern.compile("-fmerge-functions|-fveclib|-Rpass.*|-flto"
            + "|-fprofile-(instrument-use-path|sample-use)|-fpseudo-probe-for-profiling|-fembed-bitcode");

    /** Arguments with which clang, given IR, runs the very pipeline that it would have run after its front end. */
    public List<String> forClang() {
        List<String> words = new ArrayList<>();
        for (Invocation.Option option : invocation.options()) {
            if (!SPENT.matcher(option.name()).matches()) {
                option.words().forEach(word -> words.addAll(List.of("-Xclang", word)));
            }
        }
        return words;
    }

    /**
     * Arguments for opt, which runs a pipeline that the user has written. Fails for an option that opt cannot apply.
     */
    public List<String> forOpt() {
        List<Invocation.Option> lost = invocation.named(BUILDS_PIPELINE);
        if (!lost.isEmpty()) {
            throw new BuildException("The compiler argument " + lost.get(0) + " changes clang's optimization pipeline,"
                    + " which <passes> replaces. Remove one of the two, and name the pass in <passes> if it has one.");
        }
        List<String> words = new ArrayList<>(invocation.values("-mllvm"));
        if (invocation.has("-target-feature")) {
            words.add("-mattr=" + String.join(",", invocation.values("-target-feature")));
        }
        invocation.values("-fpass-plugin").forEach(plugin -> words.add("-load-pass-plugin=" + plugin));
        // At these levels clang vectorizes unless an argument says not to.
        if (EnumSet.of(Optimization.O2, Optimization.O3, Optimization.OS).contains(invocation.optimization())) {
            Stream.of("-vectorize-loops", "-vectorize-slp")
                    .filter(vectorizer -> !invocation.has(vectorizer))
                    .forEach(vectorizer -> words.add(vectorizer + "=false"));
        }
        return words;
    }
}
