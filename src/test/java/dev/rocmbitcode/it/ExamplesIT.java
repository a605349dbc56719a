package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Built;
import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Manual;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples, built as the README says. */
class ExamplesIT {
    @TempDir
    Path temporary;

    /** TestKernelsTest builds and tests it on every toolchain. */
    @Test
    void waveBuildsPassesItsTestsLinksIntoKernelsAndFailsWithAWrongSign() throws IOException {
        Llvm llvm = Llvm.any();
        Maven maven = new Maven(temporary).on(llvm).sharingCache();
        Built wave = new Built(maven.copyOf("examples/wave"), llvm);

        String log = maven.run(wave.directory(), "rocm-bitcode:build", "verify");

        assertThat(log).contains("libwave_gfx1030.bc  20 exports").doesNotContain("[WARNING]");
        assertThat(wave.files("lib")).containsExactly("libwave_gfx1030.bc", "libwave_gfx90a.bc");
        assertThat(wave.symbols("libwave_gfx90a.bc")).hasSize(20).allMatch(name -> name.startsWith("wave_"));
        wave.assertConsumable("libwave_gfx90a.bc", "gfx90a", "src/test/hip/statistics.hip", "statistics");
        wave.assertConsumable("libwave_gfx1030.bc", "gfx1030", "src/test/hip/classify.hip", "classify");
        assertThat(wave.directory().resolve("target/surefire-reports")).isDirectoryContaining("glob:**TEST-*.xml");
        assertThat(wave.directory().resolve("target/wave-1.0.0-SNAPSHOT.jar")).isRegularFile();
        assertThat(wave.directory().resolve("target/surefire-reports/TEST-rocm-bitcode.wave.programs.xml"))
                .content()
                .contains("0 wrong values with waves of 64", "0 wrong values with waves of 32");

        Path source = wave.directory().resolve("src/main/hip/activations.hip");
        Files.writeString(source, Files.readString(source).replace("1.0f + expf(-x)", "1.0f - expf(-x)"));
        assertThat(maven.failure(wave.directory(), "test"))
                .contains("wave_silu(x) at 0 is 0.0149095, and should be -0.0148357");
    }

    @Test
    void theReadmesPomBuildsTheFirstLibraryOfTheManual() throws IOException {
        Built wave = new Built(Files.createDirectories(temporary.resolve("wave")), Llvm.V15);
        List<String> sources = Manual.blocks(Path.of("docs/getting-started.md"), "cpp");
        Files.writeString(
                wave.directory().resolve("pom.xml"),
                Manual.blocks(Path.of("README.md"), "xml").get(0));
        Files.writeString(
                Files.createDirectories(wave.directory().resolve("src/main/include"))
                        .resolve("wave.h"),
                sources.get(0));
        Files.writeString(
                Files.createDirectories(wave.directory().resolve("src/main/hip"))
                        .resolve("sum.hip"),
                sources.get(1));

        Files.writeString(
                Files.createDirectories(wave.directory().resolve("src/test/programs"))
                        .resolve("sum.hip"),
                Manual.blocks(Path.of("docs/testing.md"), "cpp").get(0));

        new Maven(temporary).on(Llvm.V15).sharingCache().run(wave.directory(), "rocm-bitcode:build", "test");

        assertThat(wave.output("programs/gfx90a_co5/sum_hip.log")).hasContent("The sum is 496");

        assertThat(wave.files("lib")).containsExactly("libwave_gfx1030.bc", "libwave_gfx90a.bc");
        assertThat(wave.symbols("libwave_gfx1030.bc")).containsExactly("wave_sum");
    }

    @Test
    void rocPrimsHeadersArePrecompiledOnceForAllUnits() {
        LeftOut.unless(Files.exists(Llvm.any().root().resolve("include/rocprim")), "needs rocPRIM");
        Maven maven = new Maven(temporary).sharingCache();
        Built sort = new Built(maven.copyOf("examples/rocprim-sort"), Llvm.any());

        String log = maven.run(sort.directory(), "rocm-bitcode:build", "-Drocm.gpuTargets=gfx90a", "-X");

        assertThat(log.lines().filter(line -> line.contains(".hip -o ")))
                .hasSize(3)
                .allMatch(line -> line.contains("-include-pch"));
        assertThat(maven.run(
                        sort.directory(), "rocm-bitcode:test", "-Drocm.gpuTargets=gfx90a", "-Drocm.testFilter=values"))
                .contains("run values.hip gfx90a")
                .doesNotContain("Unsupported");
        String library = sort.files("lib").get(0);
        assertThat(sort.symbols(library)).hasSize(4).allMatch(name -> name.startsWith("tile_"));
        assertThat(sort.output("obj"))
                .isDirectoryRecursivelyContaining(file -> file.toString().endsWith(".files")
                        && Programs.run(temporary, "cat", file).contains("rocprim/"));
        CodeObject object = CodeObject.byBuiltinBitcode(
                Llvm.any(),
                "gfx90a",
                sort.directory().resolve("src/test/hip/tiles.hip"),
                sort.output("lib/" + library),
                sort.output("include"));
        assertThat(object.undefinedSymbols()).isEmpty();
        assertThat(object.assembly("distinct")).contains("s_barrier").doesNotContain("s_swappc");
    }

    @Test
    void oneFileInCGivesTheRightValuesAtBothWaveSizes() {
        Maven maven = new Maven(temporary).sharingCache();
        Built lanes = new Built(maven.copyOf("examples/lanes-c"), Llvm.any());

        assertThat(maven.run(lanes.directory(), "test")).doesNotContain("[WARNING]");

        assertThat(lanes.files("lib")).containsExactly("liblanes_amdgcn.bc");
        assertThat(lanes.output("programs/gfx90a_co5/values_hip.log")).hasContent("0 wrong values with waves of 64");
        assertThat(lanes.output("programs/gfx1030_co5/values_hip.log")).hasContent("0 wrong values with waves of 32");
    }

    @Test
    void aLibraryInOpenClLinksIntoOpenClAndHip() {
        Maven maven = new Maven(temporary).sharingCache();
        Built tones = new Built(maven.copyOf("examples/tones-opencl"), Llvm.any());

        assertThat(maven.run(tones.directory(), "test", "-Drocm.testTargets=gfx1030"))
                .doesNotContain("[WARNING]");

        new CodeObject(Llvm.any(), tones.output("test/gfx1030_co5/develop.hsaco")).assertInlinedInto("develop");
        assertThat(tones.output("programs/gfx1030_co5/values_hip.log")).hasContent("0 wrong values");
        assertThat(tones.files("formats")).containsExactly("tones_bitcode.c", "tones_bitcode.h");
    }

    @Test
    void aJavaProgramFindsItsVariantInsideTheJar() {
        Maven maven = new Maven(temporary).sharingCache();
        Path project = maven.copyOf("examples/java-loader");

        assertThat(maven.run(project, "package")).contains("Tests run: 3, Failures: 0, Errors: 0");

        assertThat(Programs.run(
                        project,
                        Path.of(System.getProperty("java.home"), "bin/java"),
                        "-cp",
                        "target/java-loader-1.0.0-SNAPSHOT.jar",
                        "example.Main",
                        "gfx90a:xnack+"))
                .contains("libsaxpy_gfx90a_xnack-on.bc, "
                        + project.resolve("target/rocm-bitcode/lib/libsaxpy_gfx90a_xnack-on.bc")
                                .toFile()
                                .length());
    }
}
