package dev.rocmbitcode.pipeline.clang.headers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncludeScanTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `#include "a.h"`                       | a.h     | true  | false
            `#include <hip/a.h>`                   | hip/a.h | false | false
            `#import <a.h>`                        | a.h     | false | false
            `#include_next <a.h>`                  | a.h     | false | true
            `#if __has_include( "a.h" )`           | a.h     | true  | false
            `#elif X && __has_include_next(<a.h>)` | a.h     | false | true
            """)
    void aNamedHeaderIsListed(String text, String name, boolean quoted, boolean next) {
        assertThat(IncludeScan.in(text))
                .isEqualTo(new IncludeScan(
                        List.of(new Include(name, quoted, next)), List.of(), false, false, false, Optional.empty()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"#embed \"a.bin\" limit(4)", "#if __has_embed(\"a.bin\")"})
    void anEmbeddedFileIsListedApart(String text) {
        assertThat(IncludeScan.in(text))
                .isEqualTo(new IncludeScan(
                        List.of(), List.of(new Include("a.bin", true, false)), false, false, false, Optional.empty()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `#if defined(__has_include)`       | false | false | false |
            // #include <a.h>                  | false | false | false |
            `#include NAME`                    | true  | false | false |
            `#unknown`                         | true  | false | false |
            `#if __has_include(NAME)`          | false | true  | false |
            `#define HAS __has_include("a.h")` | false | true  | false |
            auto built = __DATE__;             | false | false | true  |
            ??=include <a.h>                   | false | false | false | has trigraphs
            `#embed NAME`                      | false | false | false | has a macro name a file, in #embed NAME
            """)
    void whatCannotBeListedIsFlagged(
            String text, boolean computedInclude, boolean computedProbe, boolean clock, String doubt) {
        assertThat(IncludeScan.in(text))
                .isEqualTo(new IncludeScan(
                        List.of(), List.of(), computedInclude, computedProbe, clock, Optional.ofNullable(doubt)));
    }
}
