package dev.rocmbitcode.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.testing.Built;
import dev.rocmbitcode.testing.CodeObject;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.Maven;
import dev.rocmbitcode.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Builds on a machine where no compiler or header is to be seen. */
class WithoutRocmIT {
    @TempDir
    Path temporary;

    @Test
    void aLibraryInCFetchesItsLlvmOnceUnlessItMayBeSkipped() throws IOException {
        Maven maven = new Maven(temporary).withoutCompilers();
        Built lanes = new Built(maven.copyOf("examples/lanes-c"), Llvm.V22);

        assertThat(maven.run(lanes.directory(), "rocm-bitcode:build", "-Drocm.ifToolchainMissing=skip"))
                .contains("No bitcode is built")
                .doesNotContain("embedded");

        String log = maven.run(lanes.directory(), "package", "-Drocm.skipSuites=programs");
        assertThat(log)
                .contains("Using the embedded LLVM, org.bytedeco:llvm:20.1.7-1.5.12", "Unpacking")
                .doesNotContain("[WARNING] Using", "changed during");
        assertThat(lanes.symbols("liblanes_amdgcn.bc")).hasSize(5);
        assertThat(lanes.ir("liblanes_amdgcn.bc").text()).contains("clang version 20.1.7");
        assertThat(new CodeObject(Llvm.V22, lanes.output("test/gfx90a_co5/totals.hsaco")).shuffles("totals"))
                .isEqualTo(6);
        assertThat(new CodeObject(Llvm.V22, lanes.output("test/gfx1030_co5/totals.hsaco")).shuffles("totals"))
                .isEqualTo(5);

        Files.writeString(
                lanes.directory().resolve("src/main/c/more.c"),
                "#include <gpuintrin.h>\nint more(void) { return __gpu_num_lanes(); }");
        assertThat(maven.run(lanes.directory(), "-o", "rocm-bitcode:build", "-Drocm.exports=more"))
                .contains("6 exports")
                .doesNotContain("Unpacking");
        assertThat(maven.failure(maven.copyOf("examples/wave"), "rocm-bitcode:build"))
                .contains("No usable ROCm toolchain was found");
    }

    @ParameterizedTest
    @EnumSource(names = {"V15", "V19"})
    void aPinnedToolchainGivesTheSameBytesSharesTheCacheAndRunsTheTests(Llvm llvm) throws IOException {
        Path first = Files.createDirectories(temporary.resolve("first"));
        Path second = Files.createDirectories(temporary.resolve("second"));
        Maven packer = new Maven(first).on(llvm);
        Path module = packer.copyOf("examples/pinned-toolchain");
        Files.writeString(
                module.resolve("pom.xml"),
                Files.readString(module.resolve("pom.xml")).replace("<version>1<", "<version>" + llvm.major() + "<"));
        packer.run(module, "install");
        assertThat(Files.size(module.resolve("target/rocm-toolchain-" + llvm.major() + "-linux-x86_64.jar")))
                .isLessThan(300_000_000);
        Built original = library(first, llvm);
        packer.run(original.directory(), "rocm-bitcode:build");

        Maven bare = new Maven(second).withoutCompilers();
        String pinned = "-Drocm.toolchainArtifact=dev.rocmbitcode.examples:rocm-toolchain:" + llvm.major();
        Built copy = library(second, llvm);
        // The entries of a remote cache are those of a local one.
        Programs.run(temporary, "mkdir", "second/cache");
        Programs.run(temporary, "cp", "-r", "first/cache/v1", "second/cache");
        assertThat(bare.run(copy.directory(), pinned, "rocm-bitcode:build"))
                .contains("0 compiled")
                .doesNotContain("] compile ", "] optimize ");

        Programs.run(temporary, "rm", "-r", "second/cache/v1", "second/sum/target");

        assertThat(bare.run(copy.directory(), pinned, "test")).doesNotContain("changed during");
        assertThat(llvm.run(temporary, "llvm-readelf", "--dynamic", copy.output("host/libsum.so")))
                .contains("libamdhip64", llvm.root() + "/lib]")
                .doesNotContain(second.toString());
        assertThat(copy.output("lib/libsum_gfx90a.bc")).hasSameBinaryContentAs(original.output("lib/libsum_gfx90a.bc"));
        assertThat(copy.output("manifest.json")).hasSameBinaryContentAs(original.output("manifest.json"));
        assertThat(copy.output("programs/gfx90a_co5/check_hip.log")).content().contains("[  PASSED  ] 1 test");
    }

    /** With debug information, which holds the paths of the system's headers. */
    private static Built library(Path parent, Llvm llvm) throws IOException {
        Path folder = parent.resolve("sum");
        Maven.writePom(folder, "sum", "rocm-bitcode", "", "<configuration><debugInfo>true</debugInfo></configuration>");
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/hip")).resolve("sum.hip"), """
                #include <hip/hip_runtime.h>
                #include <utility>
                __device__ int sum(std::pair<int, int> both) { return both.first + both.second + threadIdx.x; }
                """);
        Files.writeString(
                Files.createDirectories(folder.resolve("src/test/programs")).resolve("check.hip"), """
                #include <hip/hip_runtime.h>
                #include <gtest/gtest.h>
                __device__ int sum(std::pair<int, int> both);
                __global__ void run(int* out) { *out = sum({40, 2}); }
                TEST(Sum, Adds) {
                  int* out;
                  ASSERT_EQ(hipMallocManaged(&out, sizeof(int)), hipSuccess);
                  run<<<1, 1>>>(out);
                  ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
                  EXPECT_EQ(*out, 42);
                }
                """);
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/host")).resolve("host.cpp"),
                "int host() { return 1; }");
        return new Built(folder, llvm);
    }
}
