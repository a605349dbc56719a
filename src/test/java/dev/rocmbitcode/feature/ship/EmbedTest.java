package dev.rocmbitcode.feature.ship;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbedTest {
    @TempDir
    Path temporary;

    private Project project() {
        return new Project(temporary, Llvm.any()).bare().source("a.hip", function("f", 1));
    }

    @Test
    void librariesThatWouldShareAClassAreBothNamed() {
        Project project = project().configure("""
                <libraries>
                  <library><name>wave-math</name></library>
                  <library><name>wave_math</name></library>
                </libraries>""");

        assertThat(project.failure("embed")).contains("'wave-math' and 'wave_math'", "test.WaveMathBitcode");
        assertThat(project.path("target/generated-sources")).doesNotExist();
    }

    @Test
    void theFileForAllGpusServesThoseThatHaveNoneOfTheirOwn() {
        Project project = new Project(temporary, Llvm.any())
                .property("rocm.language", "c")
                .property("rocm.gpuTargets", "amdgcn, gfx90a")
                .write("src/main/c/a.c", "int f(void) { return 1; }");
        project.run("embed");
        project.write(
                "Picker.java",
                project.read("target/generated-sources/rocm-bitcode/test/DemoBitcode.java")
                        .replaceFirst("}\\s*$", """
   public static void main(String[] gpus) {
       for (String gpu : gpus) System.out.println(find(gpu, 5).orElse("none"));
   }}"""));

        String picked = Programs.run(
                project.path(""),
                Path.of(System.getProperty("java.home"), "bin/java"),
                "Picker.java",
                "gfx90a:xnack-",
                "gfx1201",
                "sm_90");

        assertThat(picked.lines()).containsExactly("libdemo_gfx90a.bc", "libdemo_amdgcn.bc", "none");
    }

    @Test
    void thePickerKnowsEachFamily() {
        Project project = project().property("rocm.gpuTargets", "gfx11-generic");
        project.run("embed");
        // No LLVM here can build for the newest families, so their rows are added to the generated table.
        String picker = project.read("target/generated-sources/rocm-bitcode/test/DemoBitcode.java")
                .replace("VARIANTS = {", """
                        VARIANTS = {{"gfx11-7-generic", "none", "11-7"}, {"gfx12-5-generic", "none", "12-5"},
                            {"gfx13-generic", "none", "13"},""")
                .replaceFirst("}\\s*$", """
                        public static void main(String[] gpus) {
                            for (String gpu : gpus) System.out.println(find(gpu, 6).orElse("none"));
                        }}""");
        project.write("Picker.java", picker);

        String picked = Programs.run(
                project.path(""),
                Path.of(System.getProperty("java.home"), "bin/java"),
                "Picker.java",
                "gfx1154",
                "gfx1171",
                "gfx1251",
                "gfx1310",
                "gfx1250-strict",
                "gfx1201");

        assertThat(picked.lines()).containsExactly("libdemo_gfx11-generic.bc", "11-7", "12-5", "13", "none", "none");
    }
}
