package dev.rocmbitcode.llvm.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ClangWordsTest {
    static Stream<Arguments> lines() {
        return Stream.of(
                arguments(" \t\n", List.of()),
                arguments(" -a\t-b\n-c ", List.of("-a", "-b", "-c")),
                arguments("\"a b\" 'c d' e\\ f", List.of("a b", "c d", "e f")),
                arguments("--rocm-path='<CFGDIR>/a b'/c", List.of("--rocm-path=<CFGDIR>/a b/c")),
                arguments("\"it's\" '\"'", List.of("it's", "\"")),
                arguments("\"a\\\"b\" \"c\\\\\" \"\\$1\"", List.of("a\"b", "c\\", "$1")),
                arguments("a \"\" b", List.of("a", "", "b")),
                arguments("\"" + "a".repeat(50_000) + "\"", List.of("a".repeat(50_000))));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("lines")
    void quotesAndEscapesAreTakenOff(String text, List<String> words) {
        assertThat(ClangWords.split(text)).isEqualTo(words);
    }
}
