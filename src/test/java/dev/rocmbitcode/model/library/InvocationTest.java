package dev.rocmbitcode.model.library;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvocationTest {
    private static Invocation parse(String words) {
        return Invocation.parse(List.of(words.split(" ", -1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -DA=1 -D B=2                                    | -D                 | [A=1, B=2]
            -Ia -I -odd                                     | -I                 | [a, -odd]
            -std=c++17 stray                                | -std               | [c++17]
            -fmacro-prefix-map=a=b                          | -fmacro-prefix-map | [a=b]
            -target-cpu gfx90a -O3                          | -target-cpu        | [gfx90a]
            -target-feature -xnack -target-feature +sramecc | -target-feature    | [-xnack, +sramecc]
            -mllvm -inline-threshold=9                      | -mllvm             | [-inline-threshold=9]
            """)
    void anOptionHasOneFormHoweverItIsSpelled(String words, String name, String values) {
        assertThat(parse(words).values(name)).hasToString(values);
        assertThat(parse(words).options().stream().map(Object::toString).collect(joining(" ")))
                .isEqualTo(words);
    }

    @Test
    void aSwitchTakesNeitherAnOptionNorAResponseFileAsItsValue() {
        Invocation invocation = parse("-fgpu-rdc -emit-llvm @more -std=c++17 -std=c++20 -o");

        assertThat(invocation.values("-fgpu-rdc")).containsExactly("");
        assertThat(invocation.values("-emit-llvm")).containsExactly("");
        assertThat(invocation.has("-o")).isTrue();
        assertThat(invocation.has("-g")).isFalse();
        assertThat(invocation.last("-std")).isEqualTo("c++20");
        assertThat(invocation.last("-g")).isEmpty();
        assertThat(invocation.named(Pattern.compile("-f.*|-s"))).hasToString("[-fgpu-rdc]");
    }

    @ParameterizedTest
    @CsvSource({"-g, O0", "-O3 -O1, O1", "-O2 -mllvm -O3, O2"})
    void theLastOptimizationLevelWins(String words, Optimization level) {
        assertThat(parse(words).optimization()).isEqualTo(level);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -O3                                                               | false
            -target-feature -wavefrontsize64 -target-feature +wavefrontsize64 | true
            -target-feature +wavefrontsize64 -target-feature -wavefrontsize64 | false
            """)
    void theLastWaveSizeWins(String words, boolean wide) {
        assertThat(parse(words).hasWideWaves()).isEqualTo(wide);
    }
}
