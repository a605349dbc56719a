package dev.rocmbitcode.llvm.ir;

import static org.assertj.core.api.Assertions.assertThat;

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
        IrModule module = read("target triple = \"" + architecture + "-amd-amdhsa\"\n"
                + (cpu.isEmpty() ? "" : "attributes #0 = { \"target-cpu\"=\"" + cpu + "\" }\n"));

        assertThat(String.join(" ", module.processors())).isEqualTo(expected);
    }

    @Test
    void xnackAndSrameccAreFeaturesOrModuleFlags() throws IOException {
        assertThat(read("attributes #0 = { \"target-features\"=\"+dpp,+sramecc,-xnack\" }\n")
                        .targetIdFeatures())
                .containsExactly("sramecc+", "xnack-");
        assertThat(read("""
                        !llvm.module.flags = !{!0, !1}
                        !0 = !{i32 1, !"amdgpu.xnack", i32 1}
                        !1 = !{i32 1, !"amdgpu.sramecc", i32 0}
                        """).targetIdFeatures()).containsExactly("sramecc-", "xnack+");
    }

    @Test
    void moduleAssemblyMaySpanLines() throws IOException {
        IrModule module = read("""
                module asm
                    "s_call first"
                module asm(target_cpu: "gfx90a")
                    "s_nop 0"
                    "s_call second"

                @after = global i32 0
                """);

        assertThat(String.join("\n", module.assembly())).contains("first", "second");
        assertThat(module.symbols()).containsOnlyKeys("after");
    }

    private IrModule read(String text) throws IOException {
        return IrModule.read(Files.writeString(temporary.resolve("module.ll"), text));
    }
}
