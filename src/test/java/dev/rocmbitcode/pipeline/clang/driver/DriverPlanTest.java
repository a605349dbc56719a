package dev.rocmbitcode.pipeline.clang.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Exit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriverPlanTest {
    @Test
    void eachCommandIsAStepAndOnlyTheCompilersAreRead() {
        DriverPlan plan = DriverPlan.parse(new Exit(0, """
        clang version 19.1.7
        clang++: warning: argument unused during compilation: '-pie'
         (in-process)
         "/bin/clang" "-cc1" "-target-cpu" "gfx90a" "-x" "hip" "a.hip"
         "/bin/clang" "-cc1" "-target-cpu" "gfx1030" "-x" "hip" "a.hip"
         "/bin/lld" "-flavor" "gnu" "error: a.o"
        """));

        assertThat(plan.steps()).isEqualTo(3);
        assertThat(plan.invocations())
                .extracting(invocation -> invocation.options().toString())
                .containsExactly("[-target-cpu gfx90a, -x hip]", "[-target-cpu gfx1030, -x hip]");
        assertThat(plan.warnings()).containsExactly("clang++: warning: argument unused during compilation: '-pie'");
        assertThat(plan.errors()).isEmpty();
        assertThat(plan.unstable().invocations())
                .extracting(invocation -> invocation.stable())
                .containsExactly(false, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A=a b", "A=\"quoted\"", "A=c:\\dir\\", "A=$1", "A=one\nerror: two", ""})
    void aWordComesBackAsItWasGiven(String word) {
        String printed = word.replaceAll("[\"\\\\$]", "\\\\$0");

        DriverPlan plan = DriverPlan.parse(new Exit(0, " \"clang\" \"-cc1\" \"-D\" \"" + printed + "\" \"a.hip\""));

        assertThat(plan.invocations().get(0).values("-D")).containsExactly(word);
        assertThat(plan.errors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0   | clang: error: unknown argument: '-q' | clang: error: unknown argument: '-q'
            1   | clang: error: unknown argument: '-q' | clang: error: unknown argument: '-q'
            1   | ``                                   | clang exited with status 1
            139 | Stack dump                           | clang was killed by signal 11~Stack dump
            """)
    void aFailureGivesOneErrorWhateverTheStatus(int status, String output, String error) {
        assertThat(DriverPlan.parse(new Exit(status, output)).errors()).containsExactly(error.replace('~', '\n'));
    }
}
