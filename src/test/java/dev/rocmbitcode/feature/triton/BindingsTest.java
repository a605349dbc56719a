package dev.rocmbitcode.feature.triton;

import static dev.rocmbitcode.testing.Hip.function;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Consumers;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The generated package, used by the real Triton. */
class BindingsTest {
    private static final Path INPUTS = Path.of("src/test/resources/triton").toAbsolutePath();

    @TempDir
    Path temporary;

    @Test
    void callsAreTypedAndInlinedAndARebuildIsNeverTakenForTheOldLibrary() throws IOException {
        Project project = new Project(temporary, Llvm.V19)
                .property("rocm.gpuTargets", "gfx942:xnack-, gfx1100")
                .property("mark", 0x7700)
                .configure("<defines><define>MARK=${mark}</define></defines><imports>hook</imports>")
                .source("library.hip", Files.readString(INPUTS.resolve("library.hip")));

        assertThat(project.run("bindings").text()).contains("demo_triton  10 functions. Triton cannot call 5 exports");
        assertThat(python(project, INPUTS.resolve("calls.py"), 0x7700, "thorough")
                        .lines())
                .containsExactly(
                        "by_value: it takes Pair by value, and Triton passes only numbers and pointers",
                        "counter: it is a variable",
                        "hooked: it needs hook(), which the library leaves undefined",
                        "kernel: it is a kernel",
                        "pooled: it uses extern __shared__ memory, for which Triton sets none aside");
        assertThat(project.read("target/rocm-bitcode/python/demo_triton/__init__.py"))
                .contains(
                        "def put(out: _Value, in_: _Value, at: _Value, *, _semantic: _Any = None) -> None:",
                        "void put(float* out, const float& in, long long at)");
        assertThat(project.run("bindings").commands()).isEmpty();
        Programs.run(
                project.output("python"),
                Consumers.python("mypy"),
                "--strict",
                "--ignore-missing-imports",
                "--allow-untyped-decorators",
                "--cache-dir=/dev/null",
                "demo_triton",
                Path.of("src/main/resources/dev/rocmbitcode/feature/triton/trial.py")
                        .toAbsolutePath());
        Programs.run(
                project.output("python"),
                Consumers.python("ruff"),
                "check",
                "--no-cache",
                "--isolated",
                "--select=E4,E7,E9,F",
                "demo_triton");

        project.property("mark", 0x9900)
                .property("rocm.gpuTargets", "gfx942, gfx1100")
                .build();
        assertThat(Consumers.runPython(temporary, project.output("python"), INPUTS.resolve("calls.py"), 0x9900)
                        .output())
                .contains("is gone, as the library has been built again");
        assertThat(project.run("stage").warnings()).isEmpty();
        assertThat(project.output("python/demo_triton/bitcode").toFile().list()).hasSize(2);
        assertThat(project.path("target/stage/share/demo/python/demo_triton/bitcode")
                        .toFile()
                        .list())
                .hasSize(2);
        assertThat(python(project, INPUTS.resolve("calls.py"), 0x9900)).isEmpty();
    }

    @Test
    void aSideEffectHappensOnceForEachElementInHoweverManyLayoutsTheResultIsNeeded() {
        Project project = new Project(temporary, Llvm.V19)
                .bare()
                .property("rocm.gpuTargets", "gfx942")
                .source("a.hip", """
                        extern "C" __device__ int take(int* next, int n) { return __atomic_fetch_add(next, n, __ATOMIC_RELAXED); }
                        extern "C" __device__ void give(int* next, int n) { take(next, n); }
                        extern "C" __device__ int larger(int a, int b) { return a > b ? a : b; }
                        """);

        project.run("bindings");

        assertThat(python(project, INPUTS.resolve("once.py")).lines())
                .containsExactly(
                        "as_row_numbers 1 4",
                        "stored_and_as_offsets 1 4",
                        "also_transposed 1 4",
                        "in_a_branch 1 4",
                        "in_a_loop_of_dots 2 8",
                        "before_a_scan 1 4");
    }

    @Test
    void onlyOverloadsShareANameAndEveryNameCanBeUsed() throws IOException {
        Project project = new Project(temporary, Llvm.V19)
                .bare()
                .property("rocm.gpuTargets", "gfx942")
                .source("names.hip", Files.readString(INPUTS.resolve("names.hip")));

        assertThat(project.run("bindings").text())
                .contains("would share the name geo_area. Call geo_area as geo_area, geo::area as _ZN3geo4areaEf.");
        assertThat(python(project, INPUTS.resolve("names.py")).lines())
                .containsExactly(
                        "geo_area _ZN3geo4areaEf _Z8geo_areai",
                        "_ZN3geo4sizeEv del_ del",
                        "__debug__ __getattr__ größe _ZN3geo5höheEi _ZN3geo9नामEv",
                        "_ZN3BoxC2Ei _ZN3BoxC2Ef _ZN3BoxD2Ev _ZNK3BoxcviEv _ZNK3BagcviEv _ZNK3BoxclEi second_name",
                        "demo_triton has no 'a_b_c'. Functions that are not overloads would share the name a_b_c."
                                + " Call a::b_c as _ZN1a3b_cEv, a_b::c as _ZN3a_b1cEv.",
                        "demo_triton has no 'Bag_operator'. Functions that are not overloads would share the name"
                                + " Bag_operator. Call Bag::operator< as _ZNK3BagltEi, Bag::operator- as _ZNK3BagmiEi.",
                        "geo_size");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int ns::f<int>(int) const                | ns::f<int>
            ns::operators(void (*)(int))             | ns::operators
            operator new(unsigned long)              | operator new
            A<int, char>::operator()(void (*)(int))  | A<int, char>::operator()
            bool ns::operator><int>(A<int>) const && | ns::operator><int>
            f(int)::Local::get() const               | f(int)::Local::get
            f(int)::count                            | f(int)::count
            """)
    void aNameHasNoResultAndNoParameters(String demangled, String name) {
        assertThat(TritonExport.nameIn(demangled)).isEqualTo(name);
    }

    /** Triton, its code objects and its way of loading them are real. HIP's runtime is a stand-in. */
    @Test
    void theHostReadsAndWritesEachKernelsOwnVariables() {
        Project project = new Project(temporary, Llvm.V19)
                .property("rocm.gpuTargets", "gfx942, gfx1100")
                .configure("<exports>weigh</exports>")
                .source("a.hip", """
                        #include <hip/hip_runtime.h>
                        namespace net {
                        struct Context { long rank, size; };
                        __constant__ Context context = {0, 0x5151};
                        }
                        __device__ int calls = 0x6161;
                        __managed__ int shared = 3;
                        static __device__ int secret;
                        #ifdef __gfx1100__
                        __device__ int radeon;
                        #endif
                        extern "C" __device__ long weigh() { return net::context.size * calls + shared + secret++; }
                        """);
        project.run("bindings");
        Path runtime = temporary.resolve("libamdhip64.so");
        Llvm.V19.run(
                temporary,
                "clang++",
                "-shared",
                "-fPIC",
                "-D__HIP_PLATFORM_AMD__",
                "-I" + Llvm.V19.root().resolve("include"),
                INPUTS.resolve("hip_stand_in.cpp"),
                "-o",
                runtime);

        assertThat(python(project, INPUTS.resolve("variables.py"), runtime)
                        .lines()
                        .toList())
                .zipSatisfy(
                        List.of(
                                "calls net::context radeon shared",
                                "initial (0, 20817) (24929,)",
                                "written (3, 8) (7,)",
                                "in another kernel (0, 20817)",
                                "ValueError net::context of demo_triton has 16 bytes, and the value has 4",
                                "TypeError calls of demo_triton is set from bytes, a ctypes object or a NumPy array, and not from int",
                                "TypeError calls of demo_triton is in a compiled kernel, and not in a JITFunction",
                                "KeyError demo_triton has no variable context. Did you mean net::context?",
                                "KeyError demo_triton has no variable secret. It must be __device__ or __constant__, and not static.",
                                "ValueError The kernel empty does not hold calls of demo_triton. Compile it with",
                                "ValueError The kernel weighs does not hold radeon of demo_triton. Check that the library defines it for gfx942",
                                "RuntimeError hipDeviceSynchronize failed for calls of demo_triton: error 719"),
                        (line, start) -> assertThat(line).startsWith(start));
    }

    @Test
    void aCallNeverGetsAnotherLibrarysFunctionOrVariable() {
        Project project = new Project(temporary, Llvm.V19)
                .bare()
                .property("rocm.gpuTargets", "gfx942")
                .write("a/a.hip", function("common", 0x1111))
                .write("b/b.hip", function("common", 0x2222) + function("own", 0x3333) + "__device__ int table;")
                .write("c/c.hip", function("other", 0) + "__device__ int table;")
                .configure(Stream.of("a", "b", "c")
                        .map("<library><name>%s</name><sourceDirectory>%<s</sourceDirectory></library>"::formatted)
                        .collect(joining("", "<libraries>", "</libraries>")));

        project.run("bindings");

        assertThat(python(project, INPUTS.resolve("clashes.py")).lines())
                .containsExactly(
                        "0x3333",
                        "int common() of b_triton would be linked with the common of a_triton",
                        "0x2222",
                        "int own() of b_triton would be linked with the table of c_triton");
    }

    @Test
    void filesThatDoNotSuitTritonAreLeftOutWithTheReason() {
        Project project = new Project(temporary, Llvm.V19)
                .bare()
                .source("a.hip", function("f", 1))
                .property("rocm.gpuTargets", "gfx90a, gfx1100")
                .configure("<compilerArguments><a>-mwavefrontsize64</a></compilerArguments>");

        assertThat(project.run("bindings").warnings())
                .singleElement()
                .asString()
                .contains("libdemo_gfx1100.bc has waves of 64 lanes");
        assertThat(Consumers.runPython(
                                temporary,
                                project.output("python"),
                                "-c",
                                "import demo_triton; demo_triton.extern_libs('gfx1100')")
                        .output())
                .contains("ValueError: demo_triton has no bitcode for gfx1100", "without -mwavefrontsize64");
        assertThat(project.property("rocm.codeObjectVersions", "6").failure("bindings"))
                .contains("No file suits Triton", "Add 5 or none");
    }

    @ParameterizedTest
    @EachLlvm
    void typesComeFromTheSourceOrElseFromIr(Llvm llvm) {
        Project project = new Project(temporary, llvm)
                .bare()
                .source(
                        "a.hip",
                        "typedef unsigned long size; extern \"C\" __device__ size length(const char* text, unsigned) { return *text; }")
                .write("extra.ll", "define i32 @\"odd\\22 name\"(ptr %0, i16 %1) {\n  ret i32 1\n}\n")
                .configure("<prebuilt><file>extra.ll</file></prebuilt>");

        assertThat(project.run("bindings").warnings())
                .filteredOn(line -> line.contains("Triton 3.6"))
                .hasSize(llvm.major() < 22 ? 0 : 1);
        assertThat(project.read("target/rocm-bitcode/python/demo_triton/_exports.py"))
                .contains(
                        "parameters={\"text\": Pointer(tl.int8), \"arg2\": Number(tl.uint32)}",
                                "result=Number(tl.uint64)",
                        "symbol=\"odd\\x22 name\"", "parameters={\"arg1\": Pointer(), \"arg2\": AnyInteger(tl.int16)}");
    }

    @ParameterizedTest
    @CsvSource({"1.2.3, 1.2.3", "1.0-SNAPSHOT, 1.0.dev0", "2-beta_1-SNAPSHOT, 2.dev0+beta.1", "main, 0+main"})
    void aVersionIsOneThatPipAccepts(String maven, String python) {
        assertThat(Python.version(maven)).isEqualTo(python);
    }

    @Test
    void allPythonIsFormattedAndLinted() {
        List<String> common =
                List.of("--no-cache", "--isolated", "--line-length=120", "--target-version=py310", "src", "examples");
        Programs.run(Path.of("."), Consumers.python("ruff"), "format", "--diff", common);
        Programs.run(
                Path.of("."), Consumers.python("ruff"), "check", "--select=E,F,I,B,UP,ANN", "--ignore=ANN401", common);
    }

    private String python(Project project, Object... words) {
        Programs.Outcome outcome = Consumers.runPython(temporary, project.output("python"), words);
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return outcome.output();
    }
}
