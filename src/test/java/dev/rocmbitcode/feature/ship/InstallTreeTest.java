package dev.rocmbitcode.feature.ship;

import static dev.rocmbitcode.testing.Hip.function;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallTreeTest {
    private static final String HOST = """
            #include <hip/hip_runtime.h>
            #include "queue.h"
            #ifdef __HIP_DEVICE_COMPILE__
            #include "device_only.h"
            #endif
            __global__ void clear(Queue* queue) { queue->slots[threadIdx.x] = 0; }
            extern "C" void launch(Queue* queue) { clear<<<1, SLOTS>>>(queue); }
            extern "C" int host_size() { return sizeof(Queue) + EXTRA; }
            """;

    @TempDir
    Path temporary;

    private Project project(String folder) {
        return new Project(temporary, folder, Llvm.any())
                .bare()
                .property("rocm.gpuTargets", "gfx90a, cdna2=gfx90a")
                .write("src/main/include/demo/demo.h", "// The API")
                .write("src/main/doc/guide.md", "Read me")
                .source("a.hip", function("a", 1));
    }

    @Test
    void theBundleIsReproducibleAndOnlyComponentsWithContentAreAttached() throws IOException {
        List<Project> checkouts = List.of(project("one"), project("elsewhere/two"));
        for (Project project : checkouts) {
            project.property("project.build.outputTimestamp", "2020-05-06T07:08:10Z")
                    .configure("<components>LIB dev dbg doc run test</components><attachVariants>on</attachVariants>")
                    .run("package");
        }
        Project project = checkouts.get(0);

        assertThat(project.path("target/demo-1.jar"))
                .hasSameBinaryContentAs(checkouts.get(1).path("target/demo-1.jar"));
        assertThat(entries(project.path("target/demo-1.jar")))
                .containsExactly(
                        "include/demo/demo.h",
                        "layouts.json",
                        "lib/libdemo_cdna2.bc",
                        "lib/libdemo_gfx90a.bc",
                        "manifest.json",
                        "obj/demo/gfx90a/internalized.bc");
        assertThat(entries(project.path("target/demo-1-doc.jar"))).containsExactly("share/doc/demo/guide.md");
        assertThat(project.model().getAttachedArtifacts())
                .extracting(artifact -> artifact.getType() + ":" + artifact.getClassifier())
                .containsExactly("jar:", "jar:lib", "jar:dev", "jar:doc", "bc:cdna2", "bc:gfx90a");
        try (ZipFile jar = new ZipFile(project.path("target/demo-1.jar").toFile())) {
            assertThat(jar.getEntry("manifest.json").getTimeLocal()).isEqualTo("2020-05-06T07:08:10");
        }
    }

    @Test
    void aJarKeepsWhetherAFileCanBeRunAndFollowsAChangeOfThat() throws IOException {
        Project project = project("demo").property("rocm.components", "run").write("src/main/run/notes", "text");
        Path tool = project.script("src/main/run/tool", "true");
        Path jar = project.path("target/demo-1-run.jar");

        project.run("package");
        assertThat(mode(jar, "bin/tool")).isEqualTo("755");
        assertThat(mode(jar, "bin/notes")).isEqualTo("644");

        assertThat(tool.toFile().setExecutable(false, false)).isTrue();
        project.run("package");
        assertThat(mode(jar, "bin/tool")).isEqualTo("644");
    }

    private static String mode(Path jar, String entry) throws IOException {
        try (var zip = org.apache.commons.compress.archivers.zip.ZipFile.builder()
                .setPath(jar)
                .get()) {
            return Integer.toOctalString(zip.getEntry(entry).getUnixMode() & 0777);
        }
    }

    @Test
    void cmakeFindsAPrefixThatHasBeenMoved() throws IOException {
        Project project = project("demo").property("rocm.prefix", "prefix").configure("""
                <bitcodeDestination>omniprobe/lib/bitcode</bitcodeDestination><cmakeDestination>share/demo</cmakeDestination>
                <publicDefines><define>TEXT="a;b $$&lt;c> \\"d\\" @e@"</define></publicDefines>""");
        project.run("stage");
        Path moved = Files.move(project.path("prefix"), temporary.resolve("moved here"));
        project.write("consumer/main.c", "#include <demo/demo.h>\n#include <stdio.h>\nint main() { puts(TEXT); }")
                .write("consumer/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.20)
                        project(consumer C)
                        find_package(demo 1 REQUIRED CONFIG)
                        add_executable(main main.c)
                        target_link_libraries(main demo::headers)
                        file(COPY_FILE "${demo_BITCODE_cdna2}" "${CMAKE_BINARY_DIR}/found.bc")
                        message(STATUS "Targets: ${demo_GPU_TARGETS} in ${demo_BITCODE_DIR}")
                        """);

        String log = Programs.cmake(project.path("consumer"), moved);
        Programs.run(project.path("consumer/out"), "ninja");

        assertThat(log).contains("Targets: gfx90a in " + moved + "/omniprobe/lib/bitcode");
        assertThat(project.path("consumer/out/found.bc")).hasSameBinaryContentAs(project.library());
        assertThat(Programs.run(temporary, project.path("consumer/out/main"))).isEqualTo("a;b $<c> \"d\" @e@\n");
    }

    @Test
    void stagingRemovesOnlyItsOwnDeadFilesFromItsOwnPrefix() {
        Project project =
                project("demo").write("first/lib/mine.bc", "the user's").property("rocm.prefix", "first");
        project.script("src/main/run/tool", "true");
        project.run("stage");
        project.property("rocm.prefix", "second")
                .property("rocm.components", "dev")
                .run("stage");

        project.property("rocm.prefix", "first")
                .property("rocm.components", "lib")
                .property("rocm.gpuTargets", "gfx90a")
                .run("stage");

        assertThat(project.path("first/lib").toFile().list())
                .containsExactlyInAnyOrder("cmake", "mine.bc", "libdemo_gfx90a.bc", "libdemo_bitcode.a");
        assertThat(project.path("first/bin/tool")).isExecutable();
        assertThat(project.path("second/include/demo/demo.h")).exists();
        assertThat(project.path("second/lib").toFile().list()).containsExactly("cmake");
        assertThat(project.property("rocm.headerDestination", "../x").failure("stage"))
                .contains("leads outside its folder");
    }

    @Test
    void theHostLibraryLoadsAndAgreesWithTheDeviceCodeOnLayout() throws IOException {
        Project project = new Project(temporary, Llvm.V15)
                .property("rocm.gpuTargets", "gfx90a, gfx1030")
                .configure(
                        "<defines><define>SLOTS=5</define></defines><hostCompilerArguments><arg>-DEXTRA=100</arg></hostCompilerArguments>")
                .write("src/main/include/queue.h", "struct Queue { int slots[SLOTS]; };")
                .write("src/main/host/device_only.h", "")
                .write("src/main/host/host.cpp", HOST)
                .source("a.hip", "#include \"queue.h\"\n" + function("device_size", "sizeof(Queue)"))
                .write("load.c", """
                        #include <dlfcn.h>
                        #include <stdio.h>
                        int main(int count, char** words) {
                          void* library = dlopen(words[1], RTLD_NOW);
                          if (!library) return puts(dlerror());
                          printf("%d", ((int (*)(void)) dlsym(library, "host_size"))());
                        }
                        """);

        project.run("host-library", "stage", "package");

        Programs.run(project.path(""), "gcc", "load.c", "-o", "load");
        assertThat(Programs.run(temporary, project.path("load"), project.path("target/stage/lib/libdemo.so")))
                .isEqualTo("120");
        assertThat(project.ir().body("device_size")).contains("ret i32 20");
        assertThat(Files.readString(project.output("host/libdemo.so"), ISO_8859_1))
                .contains("amdhsa--gfx90a", "amdhsa--gfx1030");
        assertThat(entries(project.path("target/demo-1.jar"))).contains("host/libdemo.so");
        assertThat(project.run("host-library").commands()).isEmpty();

        assertThat(project.write("src/main/host/device_only.h", "#error seen").failure("host-library"))
                .contains("error: seen");
        assertThat(project.output("host/libdemo.so")).doesNotExist();
        assertThat(project.library()).exists();
    }

    @Test
    void aHostLibraryIsLinkedWithThoseOfItsDependenciesAndCMakePassesThemOn() {
        Path prefix = temporary.resolve("prefix");
        Project core =
                hostModule("core", prefix).write("src/main/host/h.cpp", "extern \"C\" int core_host() { return 40; }");
        assertThat(core.run("stage").warnings()).isEmpty();
        Project app = hostModule("app", prefix)
                .dependsOn(core, "compile")
                .write(
                        "src/main/host/h.cpp",
                        "extern \"C\" int core_host(); extern \"C\" int app_host() { return core_host() + 2; }")
                .write(
                        "consumer/main.c",
                        "#include <stdio.h>\nint app_host(), core_host();\nint main() { printf(\"%d\", app_host() + core_host()); }")
                .write("consumer/CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.20)
                        project(consumer C)
                        find_package(app REQUIRED CONFIG)
                        add_executable(main main.c)
                        target_link_libraries(main app::app)
                        """);

        app.run("stage");

        Programs.cmake(app.path("consumer"), prefix);
        Programs.run(app.path("consumer/out"), "ninja");
        assertThat(Programs.run(temporary, app.path("consumer/out/main"))).isEqualTo("82");
        assertThat(Llvm.V15.run(prefix, "llvm-readelf", "-dlW", "lib/libapp.so"))
                .contains("[libcore.so]", "$ORIGIN")
                .doesNotContain("RWE");
    }

    private Project hostModule(String name, Path prefix) {
        return new Project(temporary, name, Llvm.V15)
                .named(name)
                .property("rocm.prefix", prefix)
                .source("a.hip", function(name, 1));
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> !name.startsWith("META-INF") && !name.endsWith("/"))
                    .toList();
        }
    }
}
