package dev.rocmbitcode.pipeline.symbols;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports by C++ name on AMD's layout, which takes its demangler from PATH. */
class CppNamesTest {
    private static final String SOURCE = """
            namespace ns {
            template <class T> struct Box { T value; };
            template <class T> __device__ T pass(T x) { return x; }
            template __device__ Box<Box<int>> pass(Box<Box<int>>);
            template __device__ Box<int> pass(Box<int>);
            }
            namespace all {
            template <class T> __device__ auto next(T x) -> decltype(x + 1) { return x + 1; }
            template __device__ int next(int);
            template <auto N> __device__ int constant() { return N; }
            template __device__ int constant<3>();
            }
            typedef float Four __attribute__((ext_vector_type(4)));
            __device__ void pick(_Float16) {}
            __device__ void pick(__bf16) {}
            __device__ void pick(Four) {}
            __device__ void pick(decltype(nullptr)) {}
            __device__ void pick(_Complex float) {}
            __device__ void pick(int) {}
            __device__ void wave_f(int) {}
            __device__ void wave_f(__bf16) {}
            __device__ void wave_f(_BitInt(7)) {}
            __device__ void odd(_BitInt(9)) {}
            __device__ void other(_BitInt(9)) {}
            template <class T> __device__ void each(T) {}
            inline __device__ void run() { each([](int) {}); each([](int) {}); }
            __device__ void start() { run(); }
            """;

    @TempDir
    Path temporary;

    private Project project() {
        return new Project(temporary, Llvm.V19).bare();
    }

    private static void export(Project project, String... patterns) {
        StringBuilder xml = new StringBuilder("<exports>");
        for (String pattern : patterns) {
            xml.append("<export><![CDATA[").append(pattern).append("]]></export>");
        }
        project.configure(xml + "</exports>");
    }

    @Test
    void eachDemanglerGivesTheSameExportsAndIsPartOfTheKey() throws IOException {
        Project project = project().source("a.hip", SOURCE);
        export(
                project,
                "wave_*",
                "all::*",
                "odd",
                "ns::pass<ns::Box<ns::Box<int>>>",
                "pick(_Float16)",
                "pick(std::bfloat16_t)",
                "pick(float vector[4])",
                "pick(std::nullptr_t)",
                "pick(float complex)",
                "void each<run()::'lambda0'(int)>(run()::'lambda0'(int))");
        Path gnu = StockRocm.link(temporary.resolve("gnu/c++filt"), Path.of("/usr/bin/c++filt"));

        for (Path demangler : List.of(gnu, Llvm.V19.tool("llvm-cxxfilt"))) {
            Run run = project.environment("PATH", demangler.getParent()).build();

            assertThat(run.commands()).anyMatch(command -> command.contains(demangler.toString()));
            assertThat(Llvm.V19.visibleSymbols(project.library()))
                    .containsExactlyInAnyOrder(
                            "_Z6wave_fi",
                            "_Z6wave_fDF16b",
                            "_Z6wave_fDB7_",
                            "_ZN3all4nextIiEEDTplfp_Li1EET_",
                            "_ZN3all8constantITnDaLi3EEEiv",
                            "_Z3oddDB9_",
                            "_ZN2ns4passINS_3BoxINS1_IiEEEEEET_S4_",
                            "_Z4pickDF16_",
                            "_Z4pickDF16b",
                            "_Z4pickDv4_f",
                            "_Z4pickDn",
                            "_Z4pickCf",
                            "_Z4eachIZ3runvEUliE0_EvT_");
        }
    }

    @Test
    void aGlobThatCannotBeDecidedIsAnError() {
        Project project = project().source("a.hip", """
                template <class T> __device__ void scan(T) {}
                template __device__ void scan(_BitInt(7));
                """);
        export(project, "*scan<*>");
        // Newer demanglers than those that are installed here may read this symbol, so this one reads next to none.
        Path program = project.script(
                "old/c++filt", "for s; do case $s in _Z1fi) echo 'f(int)' ;; @*) /bin/cat ${s#@} ;; esac; done");

        assertThat(project.environment("PATH", program.getParent()).failure())
                .contains("cannot read the C++ symbol _Z4scanIDB7_EvT_", "'*scan<*>'");
    }

    @Test
    void withoutADemanglerOnlyABuildThatNeedsCppNamesFails() {
        Project project = project()
                .environment("PATH", temporary.resolve("nothing"))
                .source("a.hip", function("wave_c", 1) + """
                        namespace ns { __device__ void helper(int) {} }
                        __device__ void wide(int) {}
                        """);
        project.build();
        assertThat(Llvm.V19.visibleSymbols(project.library())).hasSize(3);

        export(project, "wave_*", "_Z4widei");
        project.build();
        assertThat(Llvm.V19.visibleSymbols(project.library())).containsExactlyInAnyOrder("wave_c", "_Z4widei");

        project.source("b.hip", "__device__ void wave_f(int) {}");
        assertThat(project.failure()).contains("'wave_*' may select the C++ symbol _Z6wave_fi", "Install binutils");
        for (String pattern : List.of("ns::helper", "ns::helper(int)", "ns::*")) {
            export(project, pattern);
            assertThat(project.failure()).contains("'" + pattern + "'", "there is no demangler");
        }
    }
}
