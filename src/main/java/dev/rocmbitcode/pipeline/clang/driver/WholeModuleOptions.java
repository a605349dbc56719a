package dev.rocmbitcode.pipeline.clang.driver;

import dev.rocmbitcode.model.library.Invocation;
import dev.rocmbitcode.model.library.Optimization;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether the optimizer's pipeline is known to treat a function alike in a piece of a module and in the whole.
 * Any pass or LLVM option that is not listed here is taken to need the whole.
 */
public record WholeModuleOptions(Invocation invocation, Optional<String> passes) {
    private static final Pattern WHOLE_MODULE = Pattern.compile("-fmerge-functions|-flto|-fembed-bitcode|-fpass-plugin"
            + "|-Rpass.*|-opt-record-.*|-f(memory-)?profile.*|-fpseudo-probe-.*|-fsanitize.*|-coverage-.*|-ftest-coverage"
            + "|-no-opaque-pointers|-fdebug-pass-manager|-ftime-(report|trace).*");

    private static final Pattern LOCAL_LLVM_OPTION =
            Pattern.compile("--?(inline(hint|cold)?-threshold|(pragma-)?unroll-.*"
                    + "|vectorize-.*|slp-.*|treat-scalable-fixed-error-as-warning|amdhsa-code-object-version"
                    + "|amdgpu-(inline-.*|unroll-.*|kernarg-preload-count|early-inline-all|function-calls))(=.*)?");

    private static final Pattern STANDARD_PIPELINE = Pattern.compile("default<O[123sz]>");

    private static final Pattern LOCAL_PASS = Pattern.compile(STANDARD_PIPELINE
            + "|(function|always-inline|inline|globaldce|verify|instcombine|simplifycfg|sroa|mem2reg|early-cse|gvn|sccp"
            + "|a?dce|dse|loop-unroll|infer-address-spaces)(<.*>)?");

    /** The reason why the whole module is needed, which completes "it is optimized whole, as". */
    public Optional<String> first() {
        if (passes.isEmpty() && invocation.optimization() == Optimization.O0) {
            return Optional.of("it is built with -O0, which takes little time");
        }
        return Stream.concat(
                        invocation.named(WHOLE_MODULE).stream().map(Invocation.Option::toString),
                        invocation.values("-mllvm").stream()
                                .filter(option ->
                                        !LOCAL_LLVM_OPTION.matcher(option).matches())
                                .map(option -> "-mllvm " + option))
                .findFirst()
                .or(() -> passes.flatMap(WholeModuleOptions::firstWholeModulePass))
                .map(option -> option + " may need the whole module");
    }

    private static Optional<String> firstWholeModulePass(String pipeline) {
        // A pass that is nested in function(...) sees one function at a time.
        String outer = pipeline;
        while (outer.matches("(?s).*\\([^()]*\\).*")) {
            outer = outer.replaceAll("\\([^()]*\\)", "");
        }
        List<String> names = List.of(outer.strip().split("\\s*,\\s*", -1));
        // Joining the pieces repeats a few passes of the standard pipeline, which another pipeline may leave out on
        // purpose.
        return names.stream().noneMatch(STANDARD_PIPELINE.asMatchPredicate())
                ? Optional.of("a pipeline without default<O1> or above")
                : names.stream()
                        .filter(name -> !LOCAL_PASS.matcher(name).matches())
                        .findFirst()
                        .map(name -> "the pass " + name);
    }
}
