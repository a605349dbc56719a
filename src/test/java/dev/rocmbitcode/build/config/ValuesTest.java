package dev.rocmbitcode.build.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.error.BuildException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ` a b ` | a b
            " a "   | a
            'a'     | a
            "a" "b" | "a" "b"
            "       | "
            ""      |
            ` `     |
                    |
            """)
    void textLosesItsBlanksAndOnePairOfQuotes(String value, String text) {
        assertThat(Values.text(value)).isEqualTo(Optional.ofNullable(text));
    }

    @ParameterizedTest
    @CsvSource({"true, false", "ON, Off", "Yes, NO", "1, 0"})
    void aSwitchIsSpelledAsInMavenOrCMake(String on, String off) {
        assertThat(Values.isOn("p", on, false)).isTrue();
        assertThat(Values.isOn("p", off, true)).isFalse();
    }

    /** A tilde parts the items. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a, b;c,,a                        | a~b~c
            "a, b"                           | a~b
            f(int, float), g<A<1, 2>, 3>     | f(int, float)~g<A<1, 2>, 3>
            operator<, operator<<(A, int), b | operator<~operator<<(A, int)~b
            operator->, b                    | operator->~b
            """)
    void aListIsNotSplitInsideASignature(String value, String items) {
        assertThat(Values.list(List.of(value))).containsExactly(items.split("~", -1));
    }

    @Test
    void wordsArePartedByBlanksTooAndEmptyElementsAreDropped() {
        assertThat(Values.words(Arrays.asList("gfx90a : xnack- gfx1030", null, " ", "cdna = gfx942\ngfx1030")))
                .containsExactly("gfx90a:xnack-", "gfx1030", "cdna=gfx942");
        assertThat(Values.commandLine("p", " -a\n'-b c'\t\"d\"")).containsExactly("-a", "-b c", "d");
    }

    @ParameterizedTest
    @CsvSource({
        "7 B, 7",
        "2k, 2000",
        "500 MB, 500000000",
        "1.5gb, 1500000000",
        "1 KiB, 1024",
        "2Gi, 2147483648",
        "'', -1"
    })
    void aSizeIsDecimalOrBinary(String value, long bytes) {
        assertThat(Values.bytes("p", value, -1)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"250ms, PT0.25S", "90 s, PT90S", "1.5 Minutes, PT90S", "2h, PT2H", "'', PT0S"})
    void aTimeHasItsUnit(String value, Duration time) {
        assertThat(Values.duration("p", value, Duration.ZERO)).isEqualTo(time);
    }

    @Test
    void anUnsetValueGivesTheDefault() {
        assertThat(Values.isOn("p", " ", true)).isTrue();
        assertThat(Values.count("p", null, 1, 4)).isEqualTo(4);
        assertThat(Values.count("p", "1", 1, 4)).isEqualTo(1);
        assertThat(Values.choice("p", null, "fail", "warn")).isEqualTo("fail");
        assertThat(Values.choice("p", "WARN", "fail", "warn")).isEqualTo("warn");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            switch | maybe      | p is 'maybe'. Use true/false
            choice | wran       | p is 'wran'. Use fail or warn.
            count  | 0          | p is '0'. Use a whole number from 1 up.
            count  | 9999999999 | p is '9999999999'. Use a whole number
            size   | 500        | p is '500'. Use a size with its unit
            size   | 0 MB       | p is '0 MB'. Use a size with its unit
            time   | -1s        | p is '-1s'. Use a time with its unit
            words  | -a 'b      | p has a quote that is not closed: -a 'b
            """)
    void aBadValueIsNamedWithWhatWouldDo(String kind, String value, String message) {
        assertThatThrownBy(() -> read(kind, value))
                .isInstanceOf(BuildException.class)
                .hasMessageStartingWith(message);
    }

    private static Object read(String kind, String value) {
        return switch (kind) {
            case "switch" -> Values.isOn("p", value, false);
            case "choice" -> Values.choice("p", value, "fail", "warn");
            case "count" -> Values.count("p", value, 1, 1);
            case "size" -> Values.bytes("p", value, 1);
            case "time" -> Values.duration("p", value, Duration.ZERO);
            default -> Values.commandLine("p", value);
        };
    }
}
