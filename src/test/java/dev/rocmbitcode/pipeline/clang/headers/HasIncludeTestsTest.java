package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HasIncludeTestsTest {
    private static final Path USER = Path.of("user.h");

    /** A tilde stands for a line break. */
    private static HasIncludeTests read(String definitions, String use) {
        return new HasIncludeTests(Map.of(
                Path.of("macros.h"),
                LogicalLines.directives(definitions.replace('~', '\n')),
                USER,
                LogicalLines.directives(use)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `#define HAS __has_include`             | #if HAS(<a.h>)                     | a.h
            `#define HAS(x) (__has_include(x))`     | #elif HAS("a.h")                   | a.h
            `#define B A~#define A __has_include`   | #if B(<a.h>)                       | a.h
            `#define NAME "a.h"~#define NAME <b.h>` | #if __has_include(NAME)            | a.h b.h
            `#define a(x) x~#define NAME <a.h>`     | #if __has_include(NAME)            | a.h
            ``                                      | #define FOUND __has_include(<a.h>) | a.h
            ``                                      | #if __has_include(<a.h>)           | ``
            ``                                      | #if defined(__has_include)         | ``
            ``                                      | #define __has_include(x) 0         | ``
            """)
    void aTestThroughAMacroGivesItsNames(String definitions, String use, String names) {
        HasIncludeTests tests = read(definitions, use);

        assertThat(tests.names().stream().map(Include::name).sorted().collect(joining(" ")))
                .isEqualTo(names);
        assertThat(tests.obscure()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `#define QUOTE(x) #x`                  | #if __has_include(QUOTE(a.h))
            `#define NAME OTHER`                   | #if __has_include(NAME)
            `#define DIR b~#define NAME <DIR/a.h>` | #if __has_include(NAME)
            `#define NAME "a.bin"`                 | #if __has_embed(NAME)
            `#define NAME "a.h"`                   | #define HAS(NAME) 1 && __has_include(NAME)
            ``                                     | #define HAS(kind) __has_##kind
            """)
    void aTestThatIsNotUnderstoodIsNamedWithItsFile(String definitions, String use) {
        assertThat(read(definitions, use).obscure()).isEqualTo(Map.of(USER, Directive.of(use)));
    }
}
