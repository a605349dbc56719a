package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcludedExportsTest {
    @TempDir
    Path temporary;

    @Test
    void aHeaderMayDeclareWhatIsExcludedWithoutDefiningIt() {
        Project project = new Project(temporary, Llvm.any())
                .property("rocm.exportHeaders", "api.h")
                .write(
                        "src/main/include/api.h",
                        "extern \"C\" __device__ int kept(), inner();\nnamespace ns { __device__ int never(int); __device__ int never(float); }\n")
                .source("a.hip", function("inner", 4) + function("kept", "inner() + 1"));
        assertThat(project.failure()).contains("ns::never(int)", "<excludeExports>");

        assertThat(project.property("rocm.excludeExports", "ns::never, inn*")
                        .build()
                        .warnings())
                .isEmpty();
        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("kept");
        assertThat(project.ir().body("kept")).contains("ret i32 5");
        assertThat(project.manifest().toString()).contains("\"imports\":[]");
    }

    @Test
    void itAppliesToTheDefaultExportsAndIsNeverWithoutEffectInSilence() {
        Project project =
                new Project(temporary, Llvm.any()).bare().source("a.hip", function("first", 1) + function("second", 2));

        assertThat(project.property("rocm.excludeExports", "first secnod")
                        .build()
                        .warnings())
                .singleElement()
                .asString()
                .contains("'secnod' in <excludeExports> matches no export", "'second'");
        assertThat(Llvm.any().visibleSymbols(project.library())).containsExactly("second");
        assertThat(project.property("rocm.excludeExports", "*").failure()).contains("takes away every export");
    }
}
