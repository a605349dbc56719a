package dev.rocmbitcode.feature.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.io.AtomicFiles;
import dev.rocmbitcode.base.io.Markup;
import dev.rocmbitcode.feature.test.budgets.Resource;
import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The results as Surefire's XML, which CI servers read: one file for each suite.
 *
 * @param module the module's name, which keeps its reports apart from other modules'
 */
public record SurefireReports(Path directory, String module) {
    /** A compiler's output may hold characters that XML cannot, even escaped. */
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\t\\n]]");

    /** Deletes this plugin's reports from an earlier run, and leaves Surefire's own alone. */
    public void delete() throws IOException {
        for (Suite suite : Suite.values()) {
            Files.deleteIfExists(file(suite));
        }
    }

    /** Writes the reports, and returns their files. */
    public List<Path> write(List<TestResult> results) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Suite suite : Suite.values()) {
            List<TestResult> own =
                    results.stream().filter(result -> result.suite() == suite).toList();
            if (!own.isEmpty()) {
                String xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + suite(className(suite), own);
                AtomicFiles.write(
                        file(suite), NOT_IN_XML.matcher(xml).replaceAll("").getBytes(UTF_8));
                files.add(file(suite));
            }
        }
        return files;
    }

    private Path file(Suite suite) {
        return directory.resolve("TEST-" + className(suite) + ".xml");
    }

    private String className(Suite suite) {
        return "rocm-bitcode." + module + "." + suite;
    }

    private static Markup suite(String className, List<TestResult> results) {
        Markup suite = Markup.of("testsuite")
                .with("name", className)
                .with("time", seconds(results.stream().map(TestResult::time).reduce(Duration.ZERO, Duration::plus)))
                .with("tests", results.size())
                .with("errors", 0)
                .with(
                        "skipped",
                        TestResult.count(results, Verdict.Status.SKIPPED)
                                + TestResult.count(results, Verdict.Status.UNSUPPORTED))
                .with("failures", TestResult.count(results, Verdict.Status.FAILED));
        results.forEach(result -> suite.text("\n  ").add(testCase(className, result)));
        return suite.text("\n");
    }

    private static Markup testCase(String className, TestResult result) {
        Markup test = Markup.of("testcase")
                .with("name", result.name())
                .with("classname", className)
                .with("time", seconds(result.time()));
        String message = result.verdict().message();
        String summary = message.lines().findFirst().orElse("");
        boolean passed = result.is(Verdict.Status.PASSED);
        if (result.is(Verdict.Status.FAILED)) {
            // Surefire's own parser takes a failure without a type for a pass.
            test.add(Markup.of("failure")
                    .with("message", summary)
                    .with("type", "rocm-bitcode." + result.suite())
                    .text(message));
        } else if (!passed) {
            test.add(Markup.of("skipped").with("message", summary).text(message));
        }
        if (passed || !result.verdict().output().isEmpty()) {
            Markup output = Markup.of("system-out").text(result.verdict().output());
            result.verdict()
                    .usages()
                    .forEach(usage -> output.text(usage.shown() + ": " + Resource.amounts(usage) + "\n"));
            test.add(output);
        }
        return passed && !message.isEmpty() ? test.add(Markup.of("system-err").text(message)) : test;
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
    }
}
