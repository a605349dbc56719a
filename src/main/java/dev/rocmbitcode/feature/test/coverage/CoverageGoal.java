package dev.rocmbitcode.feature.test.coverage;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whether coverage is measured.
 *
 * @param minimum in per cent of the lines
 */
public record CoverageGoal(boolean isOn, Optional<BigDecimal> minimum) {
    private static final Pattern PER_CENT = Pattern.compile("(100(?:[.,]0+)?|\\d{1,2}(?:[.,]\\d+)?) *(%?)");

    public static CoverageGoal read(@Nullable String coverage, @Nullable String minimumCoverage) {
        Optional<BigDecimal> minimum = Values.text(minimumCoverage).map(CoverageGoal::perCent);
        return new CoverageGoal(Values.isOn("coverage", coverage, minimum.isPresent()), minimum);
    }

    private static BigDecimal perCent(String text) {
        Matcher parts = PER_CENT.matcher(text);
        if (!parts.matches()) {
            throw Values.invalid("minimumCoverage", text, "a share of the lines from 0% to 100%");
        }
        BigDecimal number = new BigDecimal(parts.group(1).replace(',', '.'));
        if (parts.group(2).isEmpty() && number.signum() > 0 && number.compareTo(BigDecimal.ONE) <= 0) {
            throw Values.invalid(
                    "minimumCoverage",
                    text,
                    "a share with its % sign, such as "
                            + number.movePointRight(2).toPlainString() + "%");
        }
        return number;
    }

    /** A result, if there is a minimum or something to warn of. {@code complete} tells whether all programs ran. */
    public Optional<TestResult> judge(Optional<Coverage> measured, boolean complete) {
        return verdict(measured, complete).map(verdict -> TestResult.of(Suite.PROGRAMS, "coverage", verdict));
    }

    private Optional<Verdict> verdict(Optional<Coverage> measured, boolean complete) {
        Verdict passed = Verdict.passed(List.of());
        if (measured.isEmpty() || !complete) {
            String reason = measured.isEmpty() ? "coverage is false." : "testFilter or skipSuites leaves programs out.";
            return minimum.map(least -> passed.warning("minimumCoverage is not checked, as " + reason));
        }
        Share lines = measured.get().merged().lines();
        String failedRuns = measured.get().failedRuns().stream()
                .map(run -> "\nThe counts may be short, as this failed when it was counted: " + run)
                .collect(joining());
        if (lines.all() == 0) {
            String nothing =
                    "No line of device code was measured. Coverage needs a test program on the cpu runner, and sources that are compiled here."
                            + failedRuns;
            return Optional.of(minimum.isPresent() ? Verdict.failed(nothing) : passed.warning(nothing));
        }
        if (minimum.filter(least -> least.multiply(BigDecimal.valueOf(lines.all()))
                                .compareTo(BigDecimal.valueOf(100 * lines.reached()))
                        > 0)
                .isPresent()) {
            return Optional.of(
                    Verdict.failed("The programs reach " + lines + " lines of device code, and minimumCoverage is "
                            + minimum.get().toPlainString()
                            + "%. Run rocm-bitcode:report to see the others, and test them." + failedRuns));
        }
        return Optional.of(passed.warning(failedRuns.strip()))
                .filter(verdict -> minimum.isPresent() || !failedRuns.isEmpty());
    }
}
