package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LogicalLinesTest {
    static Stream<Arguments> texts() {
        return Stream.of(
                arguments("\n  a  \n\n\tb", List.of("a", "b")),
                arguments("a\r\nb\rc", List.of("a", "b", "c")),
                arguments("\uFEFF#pragma once", List.of("#pragma once")),
                arguments("#inc\\\nlude \\ \t\r\n<a.h>", List.of("#include <a.h>")),
                arguments("%:define A", List.of("#define A")),
                arguments("a // b \\\n c\nd", List.of("a", "d")),
                arguments("a/* b\nc */d", List.of("a d")),
                arguments("a /* never closed\n#include <b.h>", List.of("a")),
                arguments("s = \"\\\"/*\";\nb", List.of("s = \"\\\"/*\";", "b")),
                arguments("c = '\"'; // \"", List.of("c = '\"';")),
                arguments("n = 1'000; // it's", List.of("n = 1'000;")),
                arguments("don't // stop\nb", List.of("don't", "b")),
                arguments("R\"x(\n)\" // a\n)x\";\nb", List.of("R\"x(\n)\" // a\n)x\";", "b")),
                arguments("#include <a//b.h> // c", List.of("#include <a//b.h>")),
                arguments("#if __has_include(<a/*.h>)\nb", List.of("#if __has_include(<a/*.h>)", "b")),
                arguments("#if a < b // c > d", List.of("#if a < b")));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void linesAreWhatThePreprocessorSees(String text, List<String> expected) {
        LogicalLines lines = new LogicalLines(text);

        assertThat(Stream.generate(lines::next).takeWhile(line -> !line.isEmpty()))
                .containsExactlyElementsOf(expected);
    }

    @Test
    void directivesCountUnderAnyConditionButNotInCommentsOrLiterals() {
        String text = "#if 0\n/**/ #  include<a.h>\n#endif\n// #error a\nR\"(\n#error b\n)\"\n#";

        assertThat(LogicalLines.directives(text))
                .containsExactly(
                        new Directive("if", "0"),
                        new Directive("include", "<a.h>"),
                        new Directive("endif", ""),
                        new Directive("", ""));
    }

    @Test
    void skippingCodeFindsTheDirectivesThatReadingEachLineFinds() {
        List<String> parts = List.of(
                "\n", "\n", "\n#a", "%:b", " ", "x", "/", "*", "/*", "*/", "//", "\"", "'", "R\"(", ")\"", "\\",
                "\u00e9", "\u4e2d");
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            String text = random.ints(30, 0, parts.size()).mapToObj(parts::get).collect(joining());
            LogicalLines lines = new LogicalLines(text);

            assertThat(LogicalLines.directives(text))
                    .as(text)
                    .isEqualTo(Stream.generate(lines::next)
                            .takeWhile(line -> !line.isEmpty())
                            .filter(line -> line.startsWith("#"))
                            .map(Directive::of)
                            .toList());
        }
    }
}
