package dev.rocmbitcode.feature.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.surefire.log.api.NullConsoleLogger;
import org.apache.maven.plugins.surefire.report.ReportTestCase;
import org.apache.maven.plugins.surefire.report.ReportTestSuite;
import org.apache.maven.plugins.surefire.report.SurefireReportParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurefireReportsTest {
    @Test
    void surefiresOwnParserSeesEachCaseAsItEnded(@TempDir Path folder) throws Exception {
        new SurefireReports(folder, "demo")
                .write(List.of(
                        TestResult.of(
                                Suite.KERNELS, "good", Verdict.passed(List.of()).printing("Mind this.")),
                        TestResult.of(Suite.KERNELS, "bad", Verdict.failed("It broke: here.\nMend it.")),
                        TestResult.of(Suite.KERNELS, "later", Verdict.skipped("Not in this tier."))));

        List<ReportTestSuite> suites =
                new SurefireReportParser(List.of(folder.toFile()), new NullConsoleLogger()).parseXMLReportFiles();

        assertThat(suites).hasSize(1);
        assertThat(suites.get(0).getTestCases())
                .extracting(
                        ReportTestCase::getName,
                        ReportTestCase::isSuccessful,
                        ReportTestCase::hasFailure,
                        ReportTestCase::hasSkipped,
                        ReportTestCase::getFailureMessage)
                .containsExactly(
                        tuple("good", true, false, false, null),
                        tuple("bad", false, true, false, "It broke: here."),
                        tuple("later", false, false, true, "Not in this tier."));
    }
}
