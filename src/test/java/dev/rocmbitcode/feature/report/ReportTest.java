package dev.rocmbitcode.feature.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class ReportTest {
    private static final String PAGE = "target/rocm-bitcode/report.html";

    @TempDir
    Path temporary;

    private Project small() {
        return new Project(temporary, Llvm.any())
                .bare()
                .source("a.hip", Hip.function("a", 1))
                .source("b.hip", Hip.function("b", 2));
    }

    /** A section's text, with a bar after each cell and a line for each row. */
    private static String section(Project project, String id) {
        String page = project.read(PAGE);
        int start = page.indexOf("<section id=\"" + id + "\">");
        return page.substring(start, page.indexOf("</section>", start))
                .replaceAll("</t[dh]>", "|")
                .replaceAll("<tr>|</tr>", "\n")
                .replaceAll("<[^>]*>", "");
    }

    @ParameterizedTest
    @EachLlvm
    void itBuildsWhatItNeedsAndShowsEachTarget(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "cdna2=gfx90a:xnack-, gfx1030")
                .configure("<imports>wave::bias</imports><defines><define>N=64</define></defines>")
                .source("a.hip", """
                        namespace wave {
                        __device__ float bias(int);
                        __device__ float scale(float x, int n) { return x * bias(n); }
                        }
                        extern "C" __device__ int lean(int x) { return x + 1; }
                        extern "C" __device__ int spills(int i) { volatile int a[N]; a[i] = i; return a[i / 2]; }
                        __device__ int counter;
                        """);

        assertThat(project.run("report").text()).contains("Wrote ", "report.html");

        assertThat(section(project, "matrix"))
                .contains("lib/libdemo_cdna2.bc|cdna2=gfx90a|gfx90a:xnack-|none|64|4|1|", "|N=64|")
                .contains("lib/libdemo_gfx1030.bc|gfx1030|gfx1030|none|32|4|1|");
        assertThat(section(project, "exports"))
                .containsPattern("\nlean i32 \\(i32\\)\\|([1-9]\\d*\\|[1-9]\\d*\\|\\d+\\|0\\|){3}\n")
                .containsPattern("\nspills i32 \\(i32\\)\\|(([1-9]\\d*\\|){3}2[5-9]\\d\\|){3}\n")
                .containsPattern("\nwave::scale\\(float, int\\)\\|[1-9]")
                .contains("\ncounter addrspace(1) i32|no code of its own|");
        assertThat(section(project, "imports")).contains("\nwave::bias(int)|demo|", "gfx1030");
        assertThat(project.read(PAGE))
                .doesNotContain(temporary.toString(), llvm.root() + "/", "http:", "https:", "url(");
    }

    @Test
    void theTimelineIsThatOfTheLastBuildThatDidWork() {
        Project project = small();
        project.build();
        project.delete("target").source("b.hip", Hip.function("b", 3)).build();
        assertThat(project.build().ran()).isEmpty();

        project.run("report");

        String timeline = section(project, "timeline");
        assertThat(timeline).contains("\ncompile a.hip gfx90a|from the cache|", "\ncompile b.hip gfx90a|ran|");
        assertThat(project.run("report").ran()).isEmpty();
        assertThat(section(project, "timeline")).isEqualTo(timeline);

        project.source("a.hip", Hip.function("a", 4)).run("report");

        assertThat(section(project, "timeline"))
                .contains("\ncompile a.hip gfx90a|ran|", "\ncompile b.hip gfx90a|up to date|");
    }

    @Test
    void aLibraryThatTheBackEndRejectsIsReportedWithoutFigures() {
        Project project = small().source("a.hip", """
                extern "C" __device__ void a() { asm volatile("no_such_instruction"); }
                """);

        assertThat(project.run("report").warnings())
                .anyMatch(line -> line.contains("no figures for lib/libdemo_gfx90a.bc. Run rocm-bitcode:test"));
        assertThat(section(project, "exports")).contains("\na void ()|not measured|");
    }

    @Test
    void aFailedBuildLeavesNoReport() {
        Project project = small();
        project.run("report");
        assertThat(section(project, "imports")).contains("None");

        assertThat(project.source("a.hip", "#error planted").failure("report")).contains("planted");

        assertThat(project.path(PAGE)).doesNotExist();
    }
}
