package dev.rocmbitcode.llvm.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.ModuleFlag;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.edit.AbiVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleTextTest {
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

    private <T> T read(String text, Function<ModuleText, T> part) throws IOException {
        return ModuleText.read(Files.writeString(folder.resolve("a.ll"), text), part);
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
        assertThat(read(MODULE, ModuleText::symbols).get(name))
                .extracting(Symbol::kind, Symbol::linkage, Symbol::defined)
                .containsExactly(kind, linkage, defined);
    }

    @Test
    void aFunctionHasItsSignatureAndOnlyARealGapIsUnresolved() throws IOException {
        Map<String, Symbol> symbols = read(MODULE, ModuleText::symbols);

        assertThat(symbols.get("scale"))
                .extracting(Symbol::signature, Symbol::hidden)
                .containsExactly("float (float, ptr)", true);
        assertThat(symbols.values())
                .filteredOn(Symbol::isUnresolved)
                .extracting(Symbol::name)
                .containsExactly("missing");
    }

    /** Published manifests hold these texts. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        declare zeroext i1 @x(i8 noundef signext, i32 inreg, ...)          | i1 (i8 signext, i32 inreg, ...)
        declare void @x(ptr addrspace(5) noalias sret(%S) align 4)         | void (ptr addrspace(5) sret({ i8, <{ float, {} }> }))
        @x = external addrspace(4) constant [2 x <3 x half>], align 8      | addrspace(4) [2 x <3 x half>]
        @x = global ptr addrspace(3) null                                  | ptr addrspace(3)
        @x = external global %O                                            | opaque
        @x = alias float (i32), ptr @y                                     | float
        @x = alias i32, getelementptr (i8, ptr addrspace(1) @y, i64 4)     | i32
        """)
    void aSignatureIsSpelledAsInFormat1(String line, String signature) throws IOException {
        String types = "%S = type { i8, %P }\n%P = type <{ float, {} }>\n%O = type opaque\n";

        assertThat(read(types + line + "\n", ModuleText::symbols).get("x").signature())
                .isEqualTo(signature);
    }

    @Test
    void typedPointersAreReadAsPointers() throws IOException {
        String module =
                "%A = type { %B*, i8 }\n%B = type { %A }\ndeclare %A @x(%B, void (i32)*, float addrspace(3)* addrspace(1)*)\n";

        assertThat(read(module, ModuleText::symbols).get("x").signature())
                .isEqualTo("{ ptr, i8 } ({ { ptr, i8 } }, ptr, ptr addrspace(1))");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        frobnicate @x                       | a definition in column 1
        @x = global quaternion zero         | a type in column 13
        @x = global i32 seven               | a value in column 17
        @x = global <vscale x 4 x i32> zero | a length in column 14
        declare void @x(i32, quaternion)    | a type in column 22
        declare quaternion @x()             | an attribute in column 20
        define void @x() {                  | a function that ends in column 1
        """)
    void unknownSyntaxIsAnErrorThatNamesTheLine(String line, String expected) {
        assertThatThrownBy(() -> read("; A comment\n\n" + line + "\n", ModuleText::symbols))
                .isInstanceOf(BuildException.class)
                .hasMessageContainingAll(
                        "line 3 of " + folder.resolve("a.ll"), "expected " + expected, line, "later plugin");
    }

    @Test
    void anUnknownInstructionIsAnErrorWhenItsFunctionIsParsedAndMakesTheVersionMatter() throws IOException {
        String module = """
        @__oclc_ABI_version = weak_odr addrspace(4) constant i32 500
        define i1 @f() {
          %1 = load i32, ptr addrspace(4) @__oclc_ABI_version, align 4
          %2 = icmp slt i32 %1, 500
          ret i1 %2
        }
        """;
        String unknown = module.replace("ret i1", "teleport i1");

        assertThat(read(module, AbiVersion::mattersAbove5)).isFalse();
        assertThat(read(module.replace("%1, 500", "%1, 600"), AbiVersion::mattersAbove5))
                .isTrue();
        assertThat(read(unknown, AbiVersion::mattersAbove5)).isTrue();
        assertThatThrownBy(() -> read(unknown, text -> text.blocks(text.get("@f"))))
                .hasMessageContainingAll("line 5", "an instruction", "teleport");
    }

    @Test
    void wordsInStringsAndNamesAreNotSyntax() throws IOException {
        String module = """
        @" = internal global " = constant [22 x i8] c", comdat, !dbg !0 @f ;", section "comdat"
        define void @f(ptr %asm) {
        asm:
          store ptr @" = internal global ", ptr %asm
          call void asm sideeffect "br label %asm; @f", ""()
          br label %"call @g"

        "call @g":                                        ; preds = %asm
          ret void
        }
        """;
        try (ModuleText text = ModuleText.open(Files.writeString(folder.resolve("a.ll"), module))) {
            Global variable = text.get("@\" = internal global \"");
            Map<String, List<Instruction>> blocks = text.blocks(text.get("@f"));

            assertThat(variable.symbol())
                    .extracting(Symbol::kind, Symbol::linkage)
                    .containsExactly(Symbol.Kind.CONSTANT, Linkage.EXTERNAL);
            assertThat(variable.comdat()).isEmpty();
            assertThat(text.users()).containsOnlyKeys(variable);
            assertThat(text.assembly()).containsExactly("br label %asm; @f");
            assertThat(blocks).containsOnlyKeys("asm", "\"call @g\"");
            assertThat(blocks.get("asm").get(2).operation())
                    .isEqualTo(new Instruction.Other(List.of(), List.of("\"call @g\"")));
        }
    }

    @Test
    void featuresComeFromFunctionsAndFlags() throws IOException {
        assertThat(read(MODULE, ModuleText::target).features())
                .containsExactly("+sramecc", "+wavefrontsize64", "-xnack");
    }

    @Test
    void thePrintfFlagIsNeedlessWhereNothingPrints() throws IOException {
        List<ModuleFlag> flags = read(MODULE, ModuleText::flags);

        assertThat(flags)
                .extracting(flag -> flag.isNeedlessFor(List.of("scale")))
                .containsExactly(true, true, false);
        assertThat(flags.get(1).isNeedlessFor(List.of("__ockl_printf_begin"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"amdhsa_code_object_version, 5", "amdgpu_code_object_version, 5", "another_version, -1"})
    void theVersionFlagIsKnownByItsNewAndItsOldName(String key, int version) throws IOException {
        assertThat(read(MODULE.replace("amdhsa_code_object_version", key), ModuleText::target)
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
        assertThat(read(MODULE.replace("amdgcn", architecture), ModuleText::target)
                        .processors())
                .hasToString(processors);
    }
}
