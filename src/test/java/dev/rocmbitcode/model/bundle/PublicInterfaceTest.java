package dev.rocmbitcode.model.bundle;

import static dev.rocmbitcode.testing.Hip.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Programs;
import dev.rocmbitcode.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a library offers to dependents and to CMake. */
class PublicInterfaceTest {
    @TempDir
    Path temporary;

    private Project module(String name) {
        return new Project(temporary, name, Llvm.any()).named(name).bare();
    }

    @Test
    void aPublicDefineWithTheProjectsFolderHasOneValueEverywhere() {
        Project base = module("base")
                .configure("<publicDefines><define>DATA=\"${project.basedir}/data\"</define></publicDefines>")
                .source("a.hip", function("base", 1));
        base.run("stage");
        // Its folder is a prefix of the other's.
        Project middle = module("ba").dependsOn(base, "compile").source("a.hip", function("middle", 1));
        middle.build();
        Project app = module("app")
                .dependsOn(middle, "compile")
                .dependsOn(base, "compile")
                .source("a.hip", "extern \"C\" __device__ const char* app() { return DATA; }")
                .write("CMakeLists.txt", """
                        cmake_minimum_required(VERSION 3.20)
                        project(app NONE)
                        find_package(base REQUIRED CONFIG)
                        get_target_property(defines base::headers INTERFACE_COMPILE_DEFINITIONS)
                        message(STATUS "${defines}")
                        """);

        app.build();

        assertThat(app.ir().text()).contains("c\"" + base.path("data") + "\\00\"");
        assertThat(Programs.cmake(app.path(""), base.path("target/stage")))
                .contains("DATA=\"" + base.path("data") + "\"");
    }

    @Test
    void twentyThousandNamesAreExportedAndImported() {
        List<String> names = IntStream.range(0, 20_000).mapToObj(i -> "f" + i).toList();
        Project project = module("demo")
                .configure("<sourceSets/><prebuilt><file>p.ll</file></prebuilt><passes>verify</passes><exports>"
                        + names.stream().map(name -> "<e>" + name + "</e>").collect(Collectors.joining())
                        + "</exports><imports>"
                        + names.stream().map(name -> "<i>use_" + name + "</i>").collect(Collectors.joining())
                        + "</imports>")
                .write(
                        "p.ll",
                        names.stream()
                                .map(name -> "declare void @use_%s()\ndefine ptr @_Z%d%sv() { ret ptr @use_%s }\n"
                                        .formatted(name, name.length(), name, name))
                                .collect(Collectors.joining()));

        assertThat(project.build().text()).contains("20000 exports");
    }
}
