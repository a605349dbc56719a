package dev.rocmbitcode.model.bundle;

import static dev.rocmbitcode.testing.Hip.function;
import static dev.rocmbitcode.testing.Hip.include;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DependenciesTest {
    @TempDir
    Path temporary;

    private Project module(String name, Llvm llvm) {
        return new Project(temporary, name, llvm).named(name).bare();
    }

    private Project module(String name) {
        return module(name, Llvm.any());
    }

    private Project base(Llvm llvm) {
        return module("base", llvm)
                .configure(
                        "<publicDefines><define>STEP=3</define></publicDefines><defines><define>SECRET</define></defines>")
                .write("src/main/include/base.h", "extern \"C\" __device__ int base_next();")
                .source(
                        "base.hip",
                        """
                        static __device__ int state;
                        __device__ int base_calls;
                        """ + function("base_next", "base_calls++ + (state += STEP)") + function("base_unneeded", 9));
    }

    private Project user(String name, Project base) {
        return module(name)
                .dependsOn(base, "compile")
                .source("a.hip", include("base.h") + function(name, "base_next() * STEP"));
    }

    @ParameterizedTest
    @EachLlvm
    void aDiamondHasOneCopyOfTheSharedStateAndOnlyWhatIsNeeded(Llvm llvm) {
        Project base = base(llvm);
        base.build();
        Project top = module("top", llvm)
                .source(
                        "a.hip",
                        "#ifdef SECRET\n#error\n#endif\nextern \"C\" __device__ int left(), right();\n"
                                + function("top", "left() + right()"));
        for (String name : List.of("left", "right")) {
            Project side = user(name, base).property("rocm.path", llvm.root());
            side.build();
            top.dependsOn(side, "compile");
        }

        assertThat(top.dependsOn(base, "compile").build().warnings()).noneMatch(line -> line.contains("merge"));

        assertThat(top.ir().text()).containsOnlyOnce("\n@_ZL5state").doesNotContain("unneeded");
        assertThat(top.ir().calls("top")).isEmpty();
        assertThat(llvm.visibleSymbols(top.library())).containsExactly("base_calls", "top");
        assertThat(top.manifest().toString())
                .contains("\"exports\":[\"top\"]", "\"variables\":[\"base_calls\"]", "\"defines\":[\"STEP=3\"]");
    }

    @Test
    void aModuleByItselfAssemblesNoPartAndItsJarOutlastsTheNextBuild() {
        Project base = base(Llvm.any());
        assertThat(base.build().actions().get("ran")).noneMatch(name -> name.startsWith("assemble"));
        assertThat(base.run("package").actions().get("ran")).contains("assemble base/gfx90a");

        assertThat(base.build().commands()).isEmpty();
        assertThat(base.path("target/base-1.jar")).exists();
    }

    @Test
    void aDependencysExportBecomesOursIfListedAndItsChangesReachUs() {
        Project base = base(Llvm.any());
        base.build();
        Project app = user("app", base).property("rocm.exports", "app, base_next");
        app.build();
        assertThat(app.ir().definition("base_next")).doesNotContain("hidden", "internal");

        base.source("base.hip", function("base_next", 14)).build();

        assertThat(app.build().ran("compile")).isEmpty();
        assertThat(app.ir().body("app")).contains("ret i32 42");
    }

    @Test
    void aProvidedDependencyGivesHeadersAndImportsWhichPassOn() {
        Project base = base(Llvm.any());
        base.build();
        Project middle = user("middle", base).dependsOn(base, "provided");
        middle.build();
        Project top = module("top").configure("<sourceSets/>").dependsOn(middle, "compile");
        top.build();

        for (Project project : List.of(middle, top)) {
            assertThat(project.ir().calls("middle")).containsExactly("base_next");
            assertThat(project.manifest().toString()).contains("\"imports\":[\"base_next\"]");
        }
    }

    @Test
    void aDependencyCanCallBackIntoAFunctionThatWeDoNotExport() {
        Project base = module("base")
                .property("rocm.imports", "hook")
                .source("a.hip", "extern \"C\" __device__ int hook();\n" + function("base", "hook() + 1"));
        base.build();
        Project app = module("app")
                .dependsOn(base, "runtime")
                .property("rocm.exports", "base")
                .source("a.hip", function("hook", 41));

        app.build();

        assertThat(app.ir().body("base")).contains("ret i32 42");
        assertThat(Llvm.any().visibleSymbols(app.library())).containsExactly("base");
    }

    @ParameterizedTest
    @ValueSource(strings = {"test", "provided"})
    void testKernelsGetTheHeadersAndTheCodeThatTheLibraryDoesNotLink(String scope) {
        Project base = base(Llvm.any());
        base.build();
        Project app = module("app")
                .dependsOn(base, scope)
                .source("a.hip", function("app", 1))
                .write("src/test/hip/k.hip", include("base.h") + Kernels.kernel("run", "base_next() * STEP"));

        app.run("test");

        CodeObject object = new CodeObject(
                Llvm.any(), app.output("test/" + Kernels.codeObjects(app).get(0)));
        assertThat(object.undefinedSymbols()).isEmpty();
        assertThat(object.symbols()).contains("run", "base_calls");
        assertThat(app.ir().text()).doesNotContain("base_");
    }

    @Test
    void aTestDependencyDoesNotReachTheLibrary() {
        Project base = base(Llvm.any());
        base.build();

        assertThat(user("app", base).dependsOn(base, "test").failure()).contains("'base.h' file not found");
    }

    @Test
    void anOptionalDependencyThatIsNeededIsNamed() {
        Project base = base(Llvm.any());
        base.build();
        Project middle = user("middle", base);
        middle.build();

        assertThat(module("top")
                        .configure("<sourceSets/>")
                        .dependsOn(middle, "compile")
                        .failure())
                .contains("base_next, used by middle", "test:middle:1 was built with test:base");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <gpuTargets>gfx908</gpuTargets>              | app is built for gfx908, and its dependency test:base:1 has only gfx1030
            <codeObjectVersions>4</codeObjectVersions>   | app is built for code object version 4, and its dependency test:base:1 has only none
            <compilerArguments><arg>-mwavefrontsize64</arg></compilerArguments> | app has waves of 64 lanes on gfx1030, and its dependency test:base:1 of 32
            <defines><define>STEP=4</define></defines>   | test:base:1 has the public define STEP=3, and app is compiled with STEP=4
            <rocmPath>/usr</rocmPath>                    | which the LLVM 15.0.6 that builds app cannot read
            """)
    void aClashFailsBeforeCompilingAndNamesBothSides(String configuration, String message) {
        Llvm.V15.root();
        Project base = base(Llvm.any()).property("rocm.gpuTargets", "gfx1030");
        base.build();

        Run run = user("app", base)
                .property("rocm.gpuTargets", "gfx1030")
                .configure(configuration)
                .attempt("build");

        assertThat(run.failure()).contains(message);
        assertThat(run.commands()).isEmpty();
    }

    @Test
    void aDependencysHeadersArePrecompiledAlikeInTheFirstBuildAndTheNext() {
        Project base =
                base(Llvm.any()).write("src/main/include/base.h", "#pragma once\n#include <hip/hip_version.h>\n");
        base.build();
        Project app = module("app").dependsOn(base, "compile");
        Stream.of("a", "b", "c").forEach(name -> app.source(name + ".hip", include("base.h") + function(name, 1)));

        assertThat(app.build().ran("precompile")).contains("precompile base.h gfx90a");
        assertThat(app.build().commands()).isEmpty();
    }

    @Test
    void prebuiltFilesAreLinkedIfTheyAreForTheSameGpu() {
        Project other = module("other")
                .property("rocm.codeObjectVersions", "6")
                .property("rocm.gpuTargets", "gfx90a, gfx908")
                .source("a.hip", function("other", 40));
        other.build();
        String prebuilt =
                "<prebuilt><file>../other/target/rocm-bitcode/lib/libother_%s_co6.bc</file><file>two.ll</file></prebuilt><exports>app</exports>";
        Project app = module("app")
                .write("two.ll", "\uFEFFdefine i32 @two() {\r\n  ret i32 2\r\n}\r\n")
                .source("a.hip", "extern \"C\" __device__ int other(), two();\n" + function("app", "other() + two()"));

        app.configure(prebuilt.replace("%s", "{target}")).build();
        assertThat(app.ir().body("app")).contains("ret i32 42");

        assertThat(app.configure(prebuilt.replace("%s", "gfx908")).failure())
                .contains("is for gfx908, and app is being built for gfx90a");
    }
}
