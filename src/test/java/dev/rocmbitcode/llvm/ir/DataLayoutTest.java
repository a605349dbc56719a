package dev.rocmbitcode.llvm.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class DataLayoutTest {
    private static final List<String> TYPES = List.of(
            "i1",
            "i24",
            "i128",
            "half",
            "<3 x float>",
            "<5 x i1>",
            "[3 x <3 x i16>]",
            "ptr",
            "ptr addrspace(3)",
            "ptr addrspace(5)",
            "{ i8, i128 }",
            "{ i8, fp128 }",
            "{ i8, ptr addrspace(3), i8 }",
            "<{ i8, double }>",
            "{ i8, <4 x double> }",
            "{}",
            "[2 x { i64, i8 }]");

    @ParameterizedTest
    @EachLlvm
    void sizesAreThoseThatLlvmGivesForTheGpu(Llvm llvm, @TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder("target triple = \"amdgcn-amd-amdhsa\"\n");
        for (int i = 0; i < TYPES.size(); i++) {
            text.append("@v%d = addrspace(1) global %s zeroinitializer\n".formatted(i, TYPES.get(i)));
        }
        Path module = Files.writeString(folder.resolve("types.ll"), text);

        String assembly = llvm.run(
                folder,
                "clang++",
                "--target=amdgcn-amd-amdhsa",
                "-mcpu=gfx90a",
                "-nogpulib",
                "-w",
                "-S",
                module,
                "-o",
                "-");

        assertThat(ModuleText.read(module, ModuleText::symbols).values())
                .hasSameSizeAs(TYPES)
                .allSatisfy(symbol -> assertThat(assembly)
                        .as(symbol.signature())
                        .contains(".size\t" + symbol.name() + ", " + ((Shape.Variable) symbol.shape()).size() + "\n"));
    }
}
