package dev.rocmbitcode.feature.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Hip;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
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
                .replaceAll("(?s)<template>.*?</template>", "")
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
                .containsPattern("\nlean i32 \\(i32\\)\\|([1-9]\\d*\\|[1-9]\\d*\\|\\d+\\|0\\|0\\|(8|16)\\|){3}\n")
                .containsPattern("\nspills i32 \\(i32\\)\\|(([1-9]\\d*\\|){3}2[5-9]\\d\\|0\\|\\d+\\|){3}\n")
                .containsPattern("\nwave::scale\\(float, int\\)\\|[1-9]")
                .contains("\ncounter addrspace(1) i32|no code of its own|");
        assertThat(section(project, "imports")).contains("\nwave::bias(int)|demo|", "gfx1030");
        assertThat(project.read(PAGE))
                .doesNotContain(temporary.toString(), llvm.root() + "/", "http:", "https:", "url(");
    }

    /** A function's occupancy is worked out from probes, so it is held against the back end's own figure for a kernel with the same registers. */
    @ParameterizedTest
    @EachLlvm
    void itShowsEachExportsAssemblyAndOccupancy(Llvm llvm) {
        List<String> claims = List.of("\"v24\"", "\"v64\"", "\"v84\"", "\"v167\"", "\"v247\"", "\"s90\"");
        StringBuilder source = new StringBuilder("""
                struct Box { int v; __device__ Box(); };
                __device__ Box::Box() : v(4242) {}
                extern "C" __attribute__((global, amdgpu_flat_work_group_size(64, 64))) void tiled(int* x) {
                  __attribute__((shared)) volatile int s[8192];
                  *x = s[*x];
                }
                """);
        for (int i = 0; i < claims.size(); i++) {
            source.append("extern \"C\" __device__ void f%d() { asm volatile(\"s_nop %<d\" ::: %s); }\n"
                            .formatted(i, claims.get(i)))
                    .append(
                            "extern \"C\" __attribute__((global, amdgpu_flat_work_group_size(1, 64))) void k%d() { asm volatile(\"\" ::: %s); }\n"
                                    .formatted(i, claims.get(i)));
        }
        Project project = new Project(temporary, llvm)
                .bare()
                .property("rocm.gpuTargets", "gfx906, gfx90a, gfx1030")
                .configure("<exports>f* k* tiled Box::Box</exports>")
                .source("a.hip", source.toString());

        project.run("report");

        Map<String, List<String>> rows = new HashMap<>();
        section(project, "exports")
                .lines()
                .map(line -> List.of(line.split("\\|", -1)))
                .forEach(cells -> rows.put(cells.get(0).replaceFirst(" .*", ""), cells));
        List<String> targets = List.of("gfx906", "gfx90a", "gfx1030");
        for (int file = 0; file < targets.size(); file++) {
            String listing =
                    project.read("target/rocm-bitcode/obj/demo/%s/backend/libdemo_%<s.s".formatted(targets.get(file)));
            for (String kernel : List.of("k0", "k1", "k2", "k3", "k4", "k5", "tiled")) {
                String waves =
                        listing.replaceFirst("(?s).*?Begin function " + kernel + "\n.*?; Occupancy: (\\d+).*", "$1");
                assertThat(rows.get(kernel).get(6 + 6 * file)).isEqualTo(waves);
                assertThat(rows.get(kernel.replace('k', 'f')).get(6 + 6 * file))
                        .as("%s on %s", kernel, targets.get(file))
                        .isEqualTo(waves);
            }
        }
        assertThat(rows.get("tiled").get(5)).isEqualTo("32,768");
        assertThat(project.read(PAGE))
                .containsPattern("<template>[^<]*\ts_nop 3\n[^<]*s_setpc_b64[^<]*</template>")
                .doesNotContain("<template></template>", ".amdhsa_");
        assertThat(Pattern.compile("0x1092").matcher(project.read(PAGE)).results())
                .as("both constructors, of which one is an alias")
                .hasSize(6);
    }

    @Test
    void aDamagedRecordOfTheTestsStopsNeitherTheReportNorTheNextRun() {
        Project project = small();
        project.run("test");
        assertThat(project.output("obj/last-tests")).exists();
        project.write("target/rocm-bitcode/obj/last-tests", "{\"tests\": [").run("report");
        assertThat(section(project, "tests")).contains("None has run");

        project.run("test", "report");
        assertThat(section(project, "tests")).contains("1 passed");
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
