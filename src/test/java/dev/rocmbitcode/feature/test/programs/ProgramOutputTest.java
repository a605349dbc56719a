package dev.rocmbitcode.feature.test.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramOutputTest {
    @ParameterizedTest
    @CsvSource({"a.hip:12: Failure, true", "[  FAILED  ] A.B, true", "a.hip:12: Failures are counted, false"})
    void aFailureIsSeenThoughItIsSplitAndNoExcerptKeepsIt(String line, boolean failed, @TempDir Path folder)
            throws IOException {
        GoogleTestCases cases = new GoogleTestCases(name -> "");
        ProgramOutput output = new ProgramOutput(folder.resolve("log"), "log", cases::read);
        try (output) {
            output.write(new byte[16 << 20]);
            for (byte each : ("\n" + line + "\n").getBytes(UTF_8)) {
                output.write(each);
            }
            output.write(new byte[2 << 20]);
        }

        assertThat(cases.failed()).isEqualTo(failed);
        assertThat(output.excerpt()).doesNotContain(line);
        assertThat(folder.resolve("log").toFile().length()).isLessThan(17 << 20);
    }
}
