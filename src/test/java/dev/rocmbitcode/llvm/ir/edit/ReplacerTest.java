package dev.rocmbitcode.llvm.ir.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.IrEdits;
import dev.rocmbitcode.model.library.Substitution;
import dev.rocmbitcode.testing.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
    void aMatchBecomesWhatJavaWouldMakeOfIt(String pattern, String with) {
        String line = "ab a xx abc ba";
        Replacer replacer = new Replacer(List.of(new Substitution(pattern, with, false)), Duration.ofHours(1), "");

        assertThat(replacer.line(line)).isEqualTo(line.replaceAll(pattern, with));
    }

    @Test
    @Tag("slow")
    void aLineThatIsLargerThanTheHeapIsStrippedAndAReplacementSaysWhatItNeeds(@TempDir Path folder) throws IOException {
        String table = "@table = global [50000000 x i8] c\"" + "a".repeat(50_000_000) + "\", align 1";
        Files.writeString(folder.resolve("in.ll"), table + ", !dbg !0\n@next = global i8 0\n");
        Files.writeString(folder.resolve("expected.ll"), table + "\n@next = global i8 0\n");

        String output = Programs.run(
                Path.of("").toAbsolutePath(),
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx32m",
                "-cp",
                "target/classes" + File.pathSeparator + "target/test-classes",
                SmallHeap.class.getName(),
                folder);

        assertThat(Files.mismatch(folder.resolve("out.ll"), folder.resolve("expected.ll")))
                .isEqualTo(-1);
        assertThat(output).contains("<replacements> need each line", "starts with '@table = global", "-Xmx");
    }

    static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] arguments) throws IOException {
            rewrite(arguments[0], "out.ll", List.of());
            try {
                rewrite(arguments[0], "replaced.ll", List.of(new Substitution("global", "constant", false)));
            } catch (BuildException e) {
                System.out.println(e.getMessage());
            }
        }

        private static void rewrite(String folder, String target, List<Substitution> rules) throws IOException {
            Rewriter.rewrite(
                    Path.of(folder, "in.ll"),
                    Path.of(folder, target),
                    new IrEdits(List.of(), List.of(), List.of("dbg"), rules, false),
                    Duration.ofHours(1),
                    "");
        }
    }
}
