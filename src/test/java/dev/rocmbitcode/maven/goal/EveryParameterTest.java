package dev.rocmbitcode.maven.goal;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.llvm.split.LargeLibrary;
import dev.rocmbitcode.testing.Kernels;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Project;
import dev.rocmbitcode.testing.Run;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Changes each library parameter in turn. A stage whose key missed the parameter would keep its old result. */
class EveryParameterTest {
    /** What the project starts with, so that there is something to change. */
    private static final Map<String, String> BASE = Map.of(
            "gpuTargets", "gfx90a:xnack-",
            "imports", "consumers_hook");

    /** Another value for each parameter. */
    private static final Map<String, String> CHANGED = Map.ofEntries(
            entry("name", "other"),
            entry("language", "c"),
            entry("exportLinkage", "linkonce_odr"),
            entry("exportVisibility", "protected"),
            entry("extraFormats", "c-source"),
            entry("sourceDirectory", "elsewhere"),
            entry("includes", "a.hip"),
            entry("excludes", "b.hip"),
            entry("sourceSets", "<sourceSet><enabled>OFF</enabled><includes>c.hip</includes></sourceSet>"),
            entry("includeDirectories", "tuning"),
            entry("publicHeaders", "<fileSet><outputDirectory>demo</outputDirectory></fileSet>"),
            entry("defines", "SCALE=3"),
            entry("publicDefines", "UNUSED=1"),
            entry("prebuilt", "extra.ll"),
            entry("cxxStandard", "c++20"),
            entry("compilerArguments", "-ffast-math"),
            entry("buildType", "Debug"),
            entry("optimization", "z"),
            entry("debugInfo", "true"),
            entry("gpuTargets", "gfx90a:xnack+"),
            entry("keepTargetFeatures", "true"),
            entry("codeObjectVersions", "5"),
            entry("fileName", "{name}-{target}.bc"),
            entry("exports", "a"),
            entry("exportHeaders", "api.h"),
            entry("excludeExports", "b"),
            entry("codeObjects", "true"),
            entry("configuredHeaders", "<configuredHeader><template>tuning/tuning.h</template></configuredHeader>"),
            entry("imports", "something_else"),
            entry("deviceLibraries", "external"),
            entry("passes", "function(mem2reg)"),
            entry("stripAttributes", "target-cpu"),
            entry("stripModuleFlags", "wchar_size"),
            entry("stripMetadata", "llvm.ident"),
            entry("replacements", "<replacement><pattern>i32 4242</pattern><with>i32 7</with></replacement>"),
            entry("keepText", "true"),
            entry("precompiledHeaders", "false"),
            entry("splitOptimization", "false"),
            entry("hostSourceDirectory", "other-host"),
            entry("hostCompilerArguments", "-DANSWER=2"),
            entry("hostLinkerArguments", "<arg>-Wl,-soname=libother.so</arg>"));

    @TempDir
    static Path shared;

    static Stream<String> parameters() {
        return Stream.of(PerLibraryMojo.class.getDeclaredFields()).map(Field::getName);
    }

    @ParameterizedTest
    @MethodSource("parameters")
    void theIncrementalResultEqualsACleanOne(String parameter, @TempDir Path fresh) throws IOException {
        assertThat(CHANGED)
                .as("Give the new parameter a value here that changes the result")
                .containsKey(parameter);
        Map<String, String> changed = new HashMap<>(BASE);
        changed.put(parameter, CHANGED.get(parameter));
        String goal = parameter.startsWith("host") ? "host-library" : "build";

        Llvm llvm = goal.equals("build") ? Llvm.any() : Llvm.V15;
        if (parameter.equals("codeObjects")) {
            changed.put("excludeExports", "a");
        }
        boolean large = parameter.equals("splitOptimization");
        Project project =
                large ? LargeLibrary.in(project(shared.resolve(parameter), llvm)) : project(shared.resolve(goal), llvm);
        Project another = large ? LargeLibrary.in(project(fresh, llvm)) : project(fresh, llvm);

        Map<String, String> before = outcome(project, BASE, goal);
        Map<String, String> incremental = outcome(project, changed, goal);
        Map<String, String> clean = outcome(another, changed, goal);

        assertThat(before).doesNotContainKey("failure");
        assertThat(clean.containsKey("failure")).as("%s", clean).isEqualTo(parameter.equals("imports"));
        assertThat(incremental).isEqualTo(clean).isNotEqualTo(before);
    }

    private static Project project(Path temporary, Llvm llvm) {
        Project project = new Project(temporary, llvm).bare();
        if (Files.exists(project.path("src"))) {
            return project;
        }
        return project.source("a.hip", """
                        #if __has_include(<tuning.h>)
                        #include <tuning.h>
                        #elif !defined(SCALE)
                        #define SCALE 2
                        #endif
                        extern "C" __device__ float consumers_hook(), __ocml_sqrt_f32(float);
                        extern "C" __device__ float a(float x) {
                          return __ocml_sqrt_f32(x) * SCALE + consumers_hook() + __cplusplus;
                        }
                        """)
                .source("b.hip", "extern \"C\" __device__ int b() { return 4242; }\n")
                .source("c.hip", "extern \"C\" __device__ int c() { return 1; }\n")
                .source("k.hip", Kernels.kernel("k", "1"))
                .write("src/main/c/e.c", "int e(void) { return 1; }\n")
                .write("elsewhere/d.hip", "extern \"C\" __device__ int d() { return 1; }\n")
                .write("src/main/include/api.h", "extern \"C\" __device__ int b();\n")
                .write("tuning/tuning.h", "#define SCALE 5\n")
                .write("extra.ll", "define i32 @extra() {\n  ret i32 1\n}\n")
                .write(
                        "src/main/host/host.cpp",
                        "#ifndef ANSWER\n#define ANSWER 1\n#endif\nint host() { return ANSWER; }\n")
                .write("other-host/host.cpp", "int host() { return 3; }\n");
    }

    /** The digest of each file that the goal leaves, or its error. */
    private static Map<String, String> outcome(Project project, Map<String, String> parameters, String goal)
            throws IOException {
        Run run = project.configure(parameters.entrySet().stream()
                        .map(parameter -> "<%1$s>%2$s</%1$s>".formatted(parameter.getKey(), parameter.getValue()))
                        .collect(joining()))
                .attempt(goal);
        if (run.failure() != null) {
            return Map.of("failure", run.failure());
        }
        Path output = project.output("");
        // These hold the time or the project's absolute path.
        Pattern ignored =
                Pattern.compile("\\.state/.*|trace.json|compile_commands.json|.*\\.(pch|log|files)|obj/[^/]+/host/.*");
        Map<String, String> digests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(output)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!ignored.matcher(Roots.below(output, file)).matches()) {
                    digests.put(Roots.below(output, file), Sha256.of(file));
                }
            }
        }
        return digests;
    }
}
