package dev.rocmbitcode.pipeline.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Exports by C++ name with nothing but the toolchain's own programs. */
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
            struct Tag { __device__ operator int(); };
            __device__ Tag::operator int() { return 1; }
            __device__ bool operator>(Tag, Tag) { return true; }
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
            __device__ void wave_f(_BitInt(7)*, _BitInt(7)*) {}
            __device__ void odd(_BitInt(9)*, _BitInt(9)*) {}
            __device__ void other(_BitInt(9)) {}
            template <class T> __device__ void each(T) {}
            inline __device__ void run() { each([](int) {}); each([](int) {}); }
            __device__ void start() { run(); }
            """;

    @TempDir
    Path temporary;

    private Project project() {
        return new Project(temporary, Llvm.V19).bare().environment("PATH", temporary.resolve("nothing"));
    }

    private static void export(Project project, String... patterns) {
        StringBuilder xml = new StringBuilder("<exports>");
        for (String pattern : patterns) {
            xml.append("<export><![CDATA[").append(pattern).append("]]></export>");
        }
        project.configure(xml + "</exports>");
    }

    @Test
    void namesGlobsAndSignaturesSelectExports() {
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

        project.build();

        assertThat(Llvm.V19.visibleSymbols(project.library()))
                .containsExactlyInAnyOrder(
                        "_Z6wave_fi",
                        "_Z6wave_fDF16b",
                        "_Z6wave_fDB7_",
                        "_ZN3all4nextIiEEDTplfp_Li1EET_",
                        "_ZN3all8constantITnDaLi3EEEiv",
                        "_ZN3all3TagcviEv",
                        "_ZN3allgtENS_3TagES0_",
                        "_Z6wave_fPDB7_S0_",
                        "_Z3oddPDB9_S0_",
                        "_ZN2ns4passINS_3BoxINS1_IiEEEEEET_S4_",
                        "_Z4pickDF16_",
                        "_Z4pickDF16b",
                        "_Z4pickDv4_f",
                        "_Z4pickDn",
                        "_Z4pickCf",
                        "_Z4eachIZ3runvEUliE0_EvT_");
    }

    @Test
    void aGlobThatCannotBeDecidedIsAnError() {
        // LLVM 19 cannot read a second mention of a _BitInt type.
        Project project = project().source("a.hip", """
        namespace ns {
        template <class T, class U> __device__ void scan() {}
        template __device__ void scan<_BitInt(7)*, _BitInt(7)*>();
        }
        __device__ void other() {}
        """);
        for (String pattern : List.of("ns::*", "*scan<*>")) {
            export(project, pattern);
            project.build();
            assertThat(Llvm.V19.visibleSymbols(project.library())).containsExactly("_ZN2ns4scanIPDB7_S2_EEvv");
        }
        export(project, "oth*", "ns::scan<_Bit*>");

        assertThat(project.failure())
                .contains("template arguments of the C++ symbol _ZN2ns4scanIPDB7_S2_EEvv", "'ns::scan<_Bit*>'");
    }

    @ParameterizedTest
    @EachLlvm
    void eachLlvmSpellsNamesAlike(Llvm llvm) {
        Project project = new Project(temporary, llvm).bare().source("a.hip", """
        template <class T> struct Box {};
        __device__ void größe(Box<Box<_Float16>>) {}
        __device__ void other() {}
        """);
        export(project, "größe(Box<Box<_Float16>>)");

        project.build();

        assertThat(llvm.visibleSymbols(project.library())).containsExactly("_Z7größe3BoxIS_IDF16_EE");
    }
}
