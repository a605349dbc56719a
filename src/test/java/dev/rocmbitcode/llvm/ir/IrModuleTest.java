package dev.rocmbitcode.llvm.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrModuleTest {
    private static final String MODULE = """
        target triple = "amdgcn-amd-amdhsa"

        @table = protected addrspace(4) externally_initialized global [2 x i32] zeroinitializer, align 4
        @tile = internal addrspace(3) global [64 x float] undef, align 4
        @dynamic = external addrspace(3) global [0 x float], align 4
        @llvm.used = appending global [1 x ptr] [ptr @scale], section "llvm.metadata"

        define hidden noundef float @scale(float noundef %x, ptr nocapture %p) #0 {
          %y = call float @missing(float %x)
          ret float %y
        }

        define weak_odr amdgpu_kernel void @"odd name"() #0 {
          ret void
        }

        declare float @missing(float)

        declare extern_weak void @optional()

        declare float @llvm.fabs.f32(float)

        attributes #0 = { nounwind "target-cpu"="gfx90a" "target-features"="+wavefrontsize64,-xnack" }

        !llvm.module.flags = !{!0, !1, !2}

        !0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
        !1 = !{i32 1, !"amdgpu_printf_kind", !"hostcall"}
        !2 = !{i32 1, !"amdgpu.sramecc", i32 1}
        !3 = !{i32 1, !"not a flag", i32 0}
        """;

    @TempDir
    Path folder;

    private IrModule read(String text) throws IOException {
        return IrModule.read(Files.writeString(folder.resolve("a.ll"), text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            table    | HOST_VARIABLE   | EXTERNAL    | true
            tile     | SHARED_VARIABLE | INTERNAL    | true
            dynamic  | DYNAMIC_SHARED  | EXTERNAL    | false
            odd name | KERNEL          | WEAK_ODR    | true
            optional | FUNCTION        | EXTERN_WEAK | false
            """)
    void aSymbolHasItsKindAndLinkage(String name, Symbol.Kind kind, Linkage linkage, boolean defined)
            throws IOException {
        assertThat(read(MODULE).symbols().get(name))
                .extracting(Symbol::kind, Symbol::linkage, Symbol::defined)
                .containsExactly(kind, linkage, defined);
    }

    @Test
    void aFunctionHasItsSignatureAndSizeAndOnlyARealGapIsUnresolved() throws IOException {
        IrModule module = read(MODULE);

        assertThat(module.symbols().get("scale"))
                .isEqualTo(new Symbol(
                        "scale", Symbol.Kind.FUNCTION, Linkage.EXTERNAL, true, true, "float (float, ptr)", 2));
        assertThat(module.used()).containsExactly("scale");
        assertThat(module.unresolved()).extracting(Symbol::name).containsExactly("missing");
    }

    @Test
    void featuresComeFromFunctionsAndFlags() throws IOException {
        IrModule module = read(MODULE);

        assertThat(module.targetIdFeatures()).containsExactly("sramecc+", "xnack-");
        assertThat(module.hasFeature("+wavefrontsize64")).isTrue();
        assertThat(module.hasFeature("+wavefrontsize")).isFalse();
    }

    @Test
    void thePrintfFlagIsUnusedWhereNothingPrints() throws IOException {
        IrModule module = read(MODULE);

        assertThat(module.flags()).extracting(ModuleFlag::node).containsExactly("!0", "!1", "!2");
        assertThat(module.unusedFlagNodes(List.of("scale"))).containsExactly("!1");
        assertThat(module.unusedFlagNodes(List.of("__ockl_printf_begin"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"amdhsa_code_object_version, 5", "amdgpu_code_object_version, 5", "another_version, -1"})
    void theVersionFlagIsKnownByItsNewAndItsOldName(String key, int version) throws IOException {
        assertThat(read(MODULE.replace("amdhsa_code_object_version", key))
                        .codeObjectVersion()
                        .orElse(-1))
                .isEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            amdgcn     | [gfx90a]
            amdgpu9    | [gfx90a]
            amdgpu9.42 | [gfx90a, gfx942]
            """)
    void processorsComeFromFunctionsAndFromATripleThatNamesOne(String architecture, String processors)
            throws IOException {
        assertThat(read(MODULE.replace("amdgcn", architecture)).processors()).hasToString(processors);
    }
}
