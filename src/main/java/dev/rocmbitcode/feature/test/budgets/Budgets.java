package dev.rocmbitcode.feature.test.budgets;

import dev.rocmbitcode.base.error.Spelling;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Processors;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.hsaco.Usage;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks test results against the budgets. It uses their stored measurements, so changing a budget compiles nothing.
 */
public record Budgets(List<Budget> all) {

    /** Fails a result that exceeds a limit, or that has no figure for a limit. */
    public TestResult apply(TestResult result) {
        List<String> excesses = all.stream()
                .filter(budget -> result.target().filter(budget::appliesTo).isPresent())
                .flatMap(budget -> result.verdict().usages().stream().flatMap(usage -> budget.excesses(usage).stream()))
                .toList();
        return excesses.isEmpty()
                ? result
                : result.with(
                        Verdict.failed(
                                String.join("\n", excesses)
                                        + (excesses.stream().allMatch(excess -> excess.contains(" unknown "))
                                                ? "\nNo limit can cover an unknown amount. Remove its cause, or leave it out of the budget's <symbols>."
                                                : "\nMake it use less, raise the <budget>, or leave it out of the budget's <symbols>.")));
    }

    /**
     * A failed or skipped result for each target or pattern of a budget that matches nothing, and so would pass
     * unnoticed.
     *
     * @param complete whether every test ran and gave its measurements. If not, a missing test may hold the budget's
     *     kernel
     * @param processors the processors that the toolchain knows. Newer processors in the plugin's own table count as real too
     */
    public List<TestResult> idle(List<TestResult> results, boolean complete, Collection<String> processors) {
        List<GpuTarget> built =
                results.stream().flatMap(result -> result.target().stream()).toList();
        return all.stream()
                .flatMap(budget -> Stream.concat(
                        budget.targetsMissingFrom(built).stream().map(target -> unbuilt(target, processors)),
                        built.stream().anyMatch(budget::appliesTo)
                                ? idleSymbols(budget, results, complete)
                                : Stream.empty()))
                .distinct()
                .toList();
    }

    private static TestResult unbuilt(GpuTarget target, Collection<String> offered) {
        List<String> processors =
                Stream.concat(offered.stream(), Processors.all().stream()).toList();
        return TestResult.of(
                Suite.BUDGETS,
                "budget " + target,
                processors.contains(target.processor())
                        ? Verdict.skipped(
                                "The <budget> for " + target + " is not checked, as that target is not built.")
                        : Verdict.failed("A <budget> is for " + target + ", which is not a known GPU target."
                                + Spelling.hint(target.processor(), processors) + " Correct its <gpuTargets>."));
    }

    private static Stream<TestResult> idleSymbols(Budget budget, List<TestResult> results, boolean complete) {
        List<Usage> usages = results.stream()
                .filter(result -> result.target().filter(budget::appliesTo).isPresent())
                .flatMap(result -> result.verdict().usages().stream())
                .toList();
        return (budget.symbols().isEmpty() ? Stream.of(new SymbolPattern("*")) : budget.symbols().stream())
                .flatMap(pattern -> judge(budget, pattern, usages, complete).stream()
                        .map(verdict -> TestResult.of(Suite.BUDGETS, "budget " + pattern, verdict)));
    }

    private static Optional<Verdict> judge(Budget budget, SymbolPattern pattern, List<Usage> usages, boolean complete) {
        List<Usage> selected =
                usages.stream().filter(usage -> Budget.selects(pattern, usage)).toList();
        boolean needsKernel = budget.limits().containsKey(Resource.LDS);
        if (selected.stream().anyMatch(usage -> usage.kernel() || !needsKernel)) {
            return Optional.empty();
        }
        String subject = "The <budget> for '" + pattern + "'";
        if (!complete && (selected.isEmpty() || pattern.isGlob())) {
            return Optional.of(
                    Verdict.skipped(
                            subject + (selected.isEmpty() ? "" : " limits <lds>, which")
                                    + " is not checked: it matches no kernel that was measured, and some tests failed, were skipped or are in a later tier."));
        }
        if (!selected.isEmpty()) {
            return Optional.of(Verdict.failed(subject + " limits <lds> and matches no kernel. LDS is laid out for each"
                    + " kernel, so a function has no figure. Put that limit on a test kernel that calls it."));
        }
        List<String> names = usages.stream()
                .map(usage -> SymbolPattern.qualifiedName(usage.shown()))
                .toList();
        return Optional.of(Verdict.failed(subject + " matches no test kernel and no exported function"
                + (budget.targets().isEmpty() ? "." : " on its <gpuTargets>.") + Spelling.hint(pattern.text(), names)
                + " Correct its <symbols>, or remove it."));
    }
}
