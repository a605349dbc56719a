package dev.rocmbitcode.llvm.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            (a)(b)?             # [$2$1$0]
            (?<first>\\w)(\\w)  # $2${first}$12
            x*                  # -
            (?<=a)b             # \\$1\\\\é
            ^|$                 # ;
            (.)(.)(.)(.)(.)(.)(.)(.)(.)(.) # $10$11
            """)
    void aMatchBecomesWhatJavaWouldMakeOfIt(String pattern, String with) throws IOException {
        String line = "ab a xx abc ba";
        Replacer replacer = new Replacer(List.of(rule(pattern, with)), Duration.ofHours(1));

        assertThat(replacer.line(line)).isEqualTo(line.replaceAll(pattern, with));
    }

    @Test
    @Tag("slow")
    void aLineThatIsLargerThanTheHeapIsRewritten(@TempDir Path folder) throws IOException {
        String table = "@table = global [50000004 x i8] c\"" + "a".repeat(50_000_000);
        Files.writeString(folder.resolve("in.ll"), table + "tail\", align 1, !dbg !0\n@next = global i8 0\n");
        Files.writeString(
                folder.resolve("expected.ll"),
                table.replace("global", "constant") + "TAIL\", align 16 ; é\n@next = constant i8 0\n");

        Programs.run(
                Path.of("").toAbsolutePath(),
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx32m",
                "-cp",
                "target/classes" + File.pathSeparator + "target/test-classes",
                SmallHeap.class.getName(),
                folder);

        assertThat(Files.mismatch(folder.resolve("out.ll"), folder.resolve("expected.ll")))
                .isEqualTo(-1);
    }

    private static Replacement rule(String pattern, String with) {
        return new Replacement(Pattern.compile(pattern), with, false);
    }

    static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] arguments) throws IOException {
            List<Replacement> rules = List.of(
                    new Replacement(Pattern.compile("^(@\\w+ = )global"), "$1constant", false),
                    new Replacement(Pattern.compile("^(.*)tail\", align 1$"), "$1TAIL\", align 16 ; é", false));
            Rewriter.rewrite(
                    Path.of(arguments[0], "in.ll"),
                    Path.of(arguments[0], "out.ll"),
                    new Rewriter.Rules(Set.of(), Set.of(), Set.of("dbg"), rules));
        }
    }
}
