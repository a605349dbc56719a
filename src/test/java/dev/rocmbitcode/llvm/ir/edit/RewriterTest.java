package dev.rocmbitcode.llvm.ir.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.ir.Linkage;
import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.model.library.IrEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RewriterTest {
    private static final List<String> ATTRIBUTES = List.of(
            "nounwind",
            "memory(argmem: readwrite)",
            "alignstack=4",
            "\"target-cpu\"=\"gfx90a\"",
            "\"target-cpu-x\"=\"a } b\"",
            "\"flag\"");

    private final Path folder = Files.createTempDirectory("rewriter");

    RewriterTest() throws IOException {}

    @AfterEach
    @AfterProperty
    void removeTheFolder() throws IOException {
        FileUtils.deleteDirectory(folder.toFile());
    }

    @Property(seed = "1")
    void noRulesChangeNothing(@ForAll("groups") List<String> attributes, @ForAll("strings") String text)
            throws IOException {
        String module = module(attributes, text);

        assertThat(rewrite(module, rules(List.of(), List.of()))).isEqualTo(module);
    }

    @Property(seed = "2")
    void anAttributeGoesWhereverItStandsAndStringsStay(
            @ForAll("groups") List<String> attributes, @ForAll("strings") String text) throws IOException {
        List<String> kept = attributes.stream()
                .filter(attribute -> !attribute.startsWith("\"target-cpu\""))
                .toList();

        assertThat(rewrite(module(attributes, text), rules(List.of("target-cpu"), List.of())))
                .isEqualTo(module(kept, text));
    }

    @Property(seed = "3")
    void symbolsAreReadWhateverTheirNames(@ForAll("strings") String escaped) throws IOException {
        String name = Names.of("@\"" + escaped + "x\"");
        Path file = Files.writeString(
                folder.resolve("in.ll"),
                "%s = type { i8, [2 x float] }\n" + "define weak_odr hidden noundef %s @\"" + escaped
                        + "x\"(ptr addrspace(5) byval(%s) align 4 %0, <2 x i32> %1) {\n  ret void\n}\n");

        assertThat(ModuleText.read(file, ModuleText::symbols).values())
                .singleElement()
                .extracting(Symbol::name, Symbol::linkage, Symbol::hidden, Symbol::signature)
                .containsExactly(
                        name,
                        Linkage.WEAK_ODR,
                        true,
                        "{ i8, [2 x float] } (ptr addrspace(5) byval({ i8, [2 x float] }), <2 x i32>)");
    }

    @Test
    void aFlagGoesWithWhatListsOrRequiresIt() throws IOException {
        String module = """
                target triple = "amdgpu9.00-amd-amdhsa"
                !llvm.module.flags = !{!0, !1, !10}
                !vendor.notes = !{!1}
                !0 = !{i32 1, !"wchar_size", i32 4}
                !1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
                !10 = !{i32 3, !"needs-ftz", !11}
                !11 = !{!"nvvm-reflect-ftz", i32 0}
                """;

        assertThat(rewrite(module, rules(List.of(), List.of("nvvm-reflect-ftz"))))
                .contains("!llvm.module.flags = !{!0}\n", "amdgpu9.00-amd-amdhsa")
                .doesNotContain("vendor.notes");
    }

    @Test
    void aTableOfManyMegabytesPassesThroughWhole() throws IOException {
        String module = "@table = hidden global [2000000 x i32] [" + "i32 1, ".repeat(1_999_999)
                + "i32 1], align 4\n@next = global i8 0\n";
        Path source = Files.writeString(folder.resolve("table.ll"), module);

        Rewriter.strip(source, folder.resolve("edited.ll"), List.of(), List.of("flag"));

        assertThat(Files.readString(folder.resolve("edited.ll")).equals(module)).isTrue();
        assertThat(ModuleText.read(source, ModuleText::symbols).values())
                .extracting(Symbol::signature)
                .containsExactly("[2000000 x i32]", "i8");
    }

    @Provide
    Arbitrary<List<String>> groups() {
        return Arbitraries.of(ATTRIBUTES).list().uniqueElements().ofMinSize(1).ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> strings() {
        return Arbitraries.of(
                        "\\22target-cpu\\22=\\22gfx90a\\22",
                        " #1",
                        "attributes #1 = { ",
                        "}",
                        "(",
                        "@",
                        "%",
                        "\\\\",
                        "\\C3\\A9",
                        ", ")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }

    private static String module(List<String> attributes, String text) {
        String reference = attributes.isEmpty() ? "" : " #1";
        return "@s = constant [1 x i8] c\"" + text + "\"\n\ndefine void @f()" + reference + " {\n"
                + "  call void asm \"" + text + "\", \"\"()" + reference + "\n  call void @f() #10\n}\n\n"
                + (attributes.isEmpty() ? "" : "attributes #1 = { " + String.join(" ", attributes) + " }\n")
                + "attributes #10 = { cold }\n";
    }

    private static IrEdits rules(List<String> attributes, List<String> flags) {
        return new IrEdits(attributes, flags, List.of(), List.of(), false);
    }

    private String rewrite(String module, IrEdits rules) throws IOException {
        Rewriter.rewrite(
                Files.writeString(folder.resolve("in.ll"), module), folder.resolve("out.ll"), rules, Duration.ZERO, "");
        return Files.readString(folder.resolve("out.ll"));
    }
}
