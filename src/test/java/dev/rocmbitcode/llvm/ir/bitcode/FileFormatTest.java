package dev.rocmbitcode.llvm.ir.bitcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileFormatTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @EachLlvm
    void bitcodeIsCutShortWhereverLlvmNeedsTheRest(Llvm llvm) throws IOException {
        Files.writeString(temporary.resolve("a.ll"), "define i32 @f() { ret i32 1 }");
        llvm.run(temporary, "llvm-as", "a.ll", "-o", "a.bc");
        byte[] whole = Files.readAllBytes(temporary.resolve("a.bc"));
        assertThat(FileFormat.of(temporary.resolve("a.bc"))).isEqualTo(FileFormat.BITCODE);

        for (int length = 1; length < whole.length; length++) {
            Path part = Files.write(temporary.resolve("part.bc"), Arrays.copyOf(whole, length));
            if (FileFormat.of(part) != FileFormat.CUT_SHORT) {
                assertThat(llvm.ir(part).text()).as("%d bytes", length).contains("define i32 @f()");
            }
        }
    }

    /** These are the first bytes alone, because no test toolchain has the programs that write them. */
    @ParameterizedTest
    @CsvSource({"43434f4202000100, COMPRESSED_OFFLOAD_BUNDLE", "10ff10ad01000000, OFFLOAD_BINARY", "dec0170b, BITCODE"})
    void aContainerIsKnownByItsFirstBytes(String hex, FileFormat format) throws IOException {
        Path file = Files.write(temporary.resolve("a.bc"), HexFormat.of().parseHex(hex));

        assertThat(FileFormat.of(file)).isEqualTo(format);
    }
}
