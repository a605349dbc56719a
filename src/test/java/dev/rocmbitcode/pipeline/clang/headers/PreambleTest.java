package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreambleTest {
    /** A tilde stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `#include <a>~#define B 1`                             | a B | false |   | true
            `#include <a>~int i;~#include <b>`                     | a   | false |   | false
            `#include <a>~#include NAME~#include <b>`              | a   | false |   | false
            `#include_next <a>`                                    | ``  | false |   | false
            `#pragma once~#include "a"`                            | a   | true  |   | true
            `#ifndef G~#define G~#include <a>~#endif // G`         | a   | true  | G | true
            `#if !defined(G)~#define G~#include <a>~int i;~#endif` | a   | true  | G | false
            `#ifndef G~#define G~#if X~#else~#endif~#endif`        | ``  | true  | G | false
            `#ifndef G~#define H~#include <a>~#endif`              | ``  | false |   | false
            `#ifndef G~#define G~#include <a>~#else~#endif`        | ``  | false |   | false
            `#ifndef G~#define G~#include <a>~#endif~int i;`       | ``  | false |   | false
            `#ifndef G~#define G~#include <a>`                     | ``  | false |   | false
            """)
    void theStartOfAFileIsReadUpToTheFirstOtherLine(
            String text, String steps, boolean once, String guard, boolean whole) {
        Preamble preamble = Preamble.of(text.replace('~', '\n'));

        assertThat(preamble.steps().stream().map(PreambleTest::name).collect(joining(" ")))
                .isEqualTo(steps);
        assertThat(preamble).isEqualTo(new Preamble(preamble.steps(), once, guard, whole, text.length()));
    }

    private static String name(Preamble.Step step) {
        return step instanceof Preamble.Includes includes
                ? includes.include().name()
                : ((Preamble.Defines) step).macro();
    }
}
