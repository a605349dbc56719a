package dev.rocmbitcode.llvm.ir.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.ir.ModuleTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text IR as LLVMs that are newer than the test toolchains print it. */
class LaterLlvmTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @CsvSource({
        "amdgcn, gfx90a, gfx90a",
        "amdgcn, '', ''",
        "amdgpu, '', ''",
        "amdgpu9.0a, '', gfx90a",
        "amdgpu11.00, '', gfx1100",
        "amdgpu12.50s, '', gfx1250-strict",
        "amdgpu9.4, '', gfx9-4-generic",
        "amdgpu10, '', gfx10-1-generic",
        "amdgpu11, '', gfx11-generic",
        "amdgpu9, gfx900, gfx900",
        "amdgpu9.42, gfx90a, gfx90a gfx942",
        "amdgpu14.0.0, '', amdgpu14.0.0"
    })
    void theProcessorIsInTheFunctionsOrInTheTriple(String architecture, String cpu, String expected)
            throws IOException {
        ModuleTarget module = read("target triple = \"" + architecture + "-amd-amdhsa\"\n"
                + (cpu.isEmpty() ? "" : "attributes #0 = { \"target-cpu\"=\"" + cpu + "\" }\n"));

        assertThat(String.join(" ", module.processors())).isEqualTo(expected);
    }

    @Test
    void xnackAndSrameccAreFeaturesOrModuleFlags() throws IOException {
        assertThat(read("attributes #0 = { \"target-features\"=\"+dpp,+sramecc,-xnack\" }\n")
                        .features())
                .containsExactly("+dpp", "+sramecc", "-xnack");
        assertThat(read("""
                        !llvm.module.flags = !{!0, !1}
                        !0 = !{i32 1, !"amdgpu.xnack", i32 1}
                        !1 = !{i32 1, !"amdgpu.sramecc", i32 0}
                        """).features()).containsExactly("+xnack", "-sramecc");
    }

    @Test
    void moduleAssemblyMaySpanLines() throws IOException {
        Path file = Files.writeString(temporary.resolve("module.ll"), """
                module asm
                    "s_call first"
                module asm(target_cpu: "gfx90a")
                    "s_nop 0"
                    "s_call second"

                @after = global i32 0
                """);

        assertThat(String.join("\n", ModuleText.read(file, ModuleText::assembly)))
                .contains("first", "second");
        assertThat(ModuleText.read(file, ModuleText::symbols)).containsOnlyKeys("after");
    }

    private ModuleTarget read(String text) throws IOException {
        return ModuleText.read(Files.writeString(temporary.resolve("module.ll"), text), ModuleText::target);
    }
}
