package dev.rocmbitcode.pipeline.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Ir;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** exportLinkage and exportVisibility. */
class ExportFormTest {
    @TempDir
    Path temporary;

    private Project project(Llvm llvm) {
        return new Project(temporary, llvm).property("rocm.language", "c").write("src/main/c/a.c", """
                int counter;
                int inner(void) { return 4242; }
                int outer(void) { return inner() + counter; }
                int renamed(void) __attribute__((alias("inner")));
                __attribute__((weak)) int hook(void) { return 1; }
                """);
    }

    @ParameterizedTest
    @EachLlvm
    void theExportsGetTheLinkageAndAreStillTested(Llvm llvm) {
        Project project = project(llvm)
                .configure(
                        "<exportLinkage>LinkOnce_ODR</exportLinkage><exportVisibility>protected</exportVisibility><codeObjectVersions>none, 5</codeObjectVersions>"
                                + "<budgets><budget><symbols>outer</symbols><scratch>0</scratch></budget></budgets>")
                .write(
                        "src/test/c/k.c",
                        "int outer(void); __attribute__((amdgpu_kernel)) void run(int* out) { *out = outer(); }");

        project.run("test");

        for (Ir ir : List.of(project.ir(), llvm.ir(project.output("lib/libdemo_gfx90a_co5.bc")))) {
            assertThat(List.of("counter", "inner", "outer", "renamed"))
                    .allMatch(name -> ir.definition(name).contains("linkonce_odr protected "));
            assertThat(ir.definition("hook")).contains("weak protected ");
            assertThat(ir.calls("outer")).isEmpty();
        }
        assertThat(new CodeObject(llvm, project.output("test/gfx90a_co5/k.hsaco")).assembly("run"))
                .contains("0x1092");
    }

    @ParameterizedTest
    @ValueSource(strings = {"weak", "linkonce"})
    void anExportThatMayBeReplacedIsNotInlined(String linkage) {
        Project project = project(Llvm.any()).property("rocm.exportLinkage", linkage);

        project.build();

        assertThat(project.ir().definition("inner")).startsWith("define " + linkage + " ");
        assertThat(project.ir().calls("outer")).containsExactly("inner");
    }

    @Test
    void aLinkageThatExportsNothingIsRefused() {
        assertThat(project(Llvm.any())
                        .property("rocm.exportLinkage", "internal")
                        .failure())
                .contains("exportLinkage is 'internal'", "linkonce_odr");
    }

    @Test
    void aLibraryMayBeADeviceLibraryItself() {
        Project project = project(Llvm.any())
                .write(
                        "src/main/c/a.c",
                        "float __ocml_fabs_f32(float); float __ocml_mine_f32(float x) { return __ocml_fabs_f32(x); }");

        project.build();

        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("__ocml_mine_f32");
    }
}
