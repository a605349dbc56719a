package dev.rocmbitcode.maven.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestResult;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.testing.RecordingLog;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestLogTest {
    @Test
    void theWarningOfTestsThatPassedIsShownOnce() {
        Verdict warned = new Verdict(Verdict.Status.PASSED, "Mind this.", List.of(), "");
        RecordingLog log = new RecordingLog();

        new TestLog(log)
                .summarize(List.of(
                        TestResult.of(Suite.PROGRAMS, "a gfx90a", warned),
                        TestResult.of(Suite.PROGRAMS, "a gfx942", warned),
                        TestResult.of(Suite.PROGRAMS, "b gfx90a", Verdict.passed(List.of()))));

        assertThat(log.lines)
                .containsExactly("WARN a gfx90a, a gfx942:\nMind this.", "INFO Tests run: 3, Failures: 0, Skipped: 0");
    }
}
