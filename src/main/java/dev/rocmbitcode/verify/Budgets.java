package dev.rocmbitcode.verify;

import dev.rocmbitcode.error.Spelling;
import dev.rocmbitcode.library.SymbolPattern;
import java.util.List;

/** Holds tests to their budgets. It works on the figures that they kept, so a new budget compiles nothing. */
public record Budgets(List<Budget> all) {

    /** The same result, failed if it exceeds a limit. */
    public TestResult apply(TestResult result) {
        List<String> excesses = all.stream()
                .filter(budget -> result.target().filter(budget::appliesTo).isPresent())
                .flatMap(budget -> result.verdict().usages().stream().flatMap(usage -> budget.excesses(usage).stream()))
                .toList();
        return excesses.isEmpty()
                ? result
                : result.with(
                        Verdict.failed(String.join("\n", excesses) + "\nMake it use less, or raise the <budget>."));
    }

    /** A failure for each pattern that selects nothing in a full set of results: it would guard nothing, unseen. */
    public List<TestResult> idle(List<TestResult> results) {
        List<Usage> usages = results.stream()
                .flatMap(result -> result.verdict().usages().stream())
                .toList();
        List<String> names = usages.stream()
                .map(usage -> SymbolPattern.qualifiedName(usage.shown()))
                .toList();
        return all.stream()
                .filter(budget -> results.stream()
                        .flatMap(result -> result.target().stream())
                        .anyMatch(budget::appliesTo))
                .flatMap(budget -> budget.symbols().stream())
                .filter(pattern -> usages.stream().noneMatch(usage -> Budget.selects(pattern, usage)))
                .map(pattern -> TestResult.of(
                        Suite.KERNELS,
                        "budget " + pattern,
                        Verdict.failed("The <budget> for '" + pattern
                                + "' matches no test kernel and no exported function."
                                + Spelling.hint(pattern.text(), names) + " Correct its <symbols>, or remove it.")))
                .toList();
    }
}
