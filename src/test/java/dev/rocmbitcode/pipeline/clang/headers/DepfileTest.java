package dev.rocmbitcode.pipeline.clang.headers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DepfileTest {

    @Test
    void readsClangsEscapes() {
        assertThat(Depfile.parse("unit: a\\ b.h \\\r\n  c\\#1.h $$d.h C:\\sdk\\e.h é.h\n\nphony.h:\n"))
                .containsExactly("a b.h", "c#1.h", "$d.h", "C:\\sdk\\e.h", "é.h");
    }

    @Property(seed = "1")
    void readsBackWhateverClangWouldWrite(@ForAll("paths") List<String> paths, @ForAll boolean wrapped) {
        String rule = paths.stream()
                .map(path -> path.replaceAll("(\\\\*) ", "$1$1\\\\ ")
                        .replace("#", "\\#")
                        .replace("$", "$$"))
                .collect(joining(wrapped ? " \\\n  " : " ", "unit: ", "\n"));

        assertThat(Depfile.parse(rule)).isEqualTo(paths);
    }

    @Property(seed = "2")
    void survivesAnyText(@ForAll String text) {
        assertThat(Depfile.parse(text)).doesNotContain("");
    }

    @Provide
    Arbitrary<List<String>> paths() {
        return Arbitraries.strings()
                .withChars("ab /.:#$\\é%'\"")
                .ofMaxLength(12)
                .map(name -> name + ".h")
                .list()
                .ofMaxSize(6);
    }
}
