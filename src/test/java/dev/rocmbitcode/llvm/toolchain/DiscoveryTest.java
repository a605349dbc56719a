package dev.rocmbitcode.llvm.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts as folder trees, with links to the programs and device libraries of a real LLVM. */
class DiscoveryTest {
    @TempDir
    Path system;

    private final Llvm llvm = Llvm.V22;
    private final Map<String, String> environment = new HashMap<>();
    private final Map<Tool, Path> overrides = new EnumMap<>(Tool.class);
    private List<String> passedOver;
    private final Processes processes =
            new Processes(Map.of("PATH", "/usr/bin:/bin"), Duration.ofMinutes(5), new Semaphore(2));
    private Path rocmPath;
    private Requirement requireRocm = Requirement.ANY;

    @ParameterizedTest
    @CsvSource({
        "opt/rocm,          llvm/bin,             amdgcn/bitcode,",
        "opt/rocm-7.10.0,   lib/llvm/bin,         lib/llvm/lib/clang/22/lib/amdgcn/bitcode,",
        "opt/rocm/core-7.9, lib/llvm/bin,         lib/llvm/amdgcn/bitcode,",
        "usr,               lib/llvm-22/bin,      lib/x86_64-linux-gnu/amdgcn/bitcode,",
        "usr,               lib/llvm-22/bin,      lib/llvm-22/lib/clang/22/amdgcn/bitcode,",
        "usr,               lib64/rocm/llvm/bin,  lib64/rocm/llvm/lib/clang/22/lib/amdgcn/bitcode,",
        "usr,               lib/llvm-22/bin,      lib64/amdgcn/bitcode,",
        "opt/rocm,          llvm/bin,             llvm/lib64/clang/22/lib64/amdgcn/bitcode,",
        "conda/envs/gpu,    bin,                  lib/amdgcn/bitcode, CONDA_PREFIX",
        "AMD/ROCm/6.4,      bin,                  amdgcn/bitcode,     HIP_PATH",
        "therock,           lib/llvm/bin,         lib/llvm/amdgcn/bitcode, THEROCK_TOOLCHAIN_ROOT"
    })
    void eachLayoutIsFound(String name, String bin, String libraries, String variable) throws IOException {
        Path root = install(name, bin, libraries);
        install(
                "opt/rocm-7.2.0",
                "llvm/bin",
                name.startsWith("usr") || variable != null ? "nowhere" : "amdgcn/bitcode");
        if (variable != null) {
            environment.put(variable, root.toString());
        }

        Toolchain toolchain = find();

        assertThat(toolchain.root()).isEqualTo(root);
        assertThat(toolchain.path(Tool.CLANG)).isEqualTo(root.resolve(bin).resolve("clang++"));
        assertThat(toolchain.path(Tool.OPT).toRealPath())
                .isEqualTo(llvm.bin().resolve("opt").toRealPath());
        assertThat(toolchain.deviceLibraries()).isEqualTo(root.resolve(libraries));
        assertThat(toolchain.rocmVersion()).isEqualTo("6.2");
        assertThat(toolchain.hipVersion()).isEqualTo("6.2.41134");
    }

    @Test
    void aWheelIsAskedForItsRootAndItsBrokenCompilerIsPassedOverOnce() throws IOException {
        Path root = install("venv/site-packages/_rocm_sdk_devel", "lib/llvm/bin", "lib/llvm/amdgcn/bitcode");
        write(root.resolve(".info/version"), "\uFEFF7.9.0-rc1\r\n");
        script(root.resolve("bin/amdclang++"), "echo cannot load libLLVM.so >&2; exit 127");
        script(system.resolve("venv/bin/rocm-sdk"), "echo >>" + system + "/asked; echo " + root);
        environment.put("PATH", system.resolve("venv/bin").toString());

        Toolchain toolchain = find();

        assertThat(toolchain.path(Tool.CLANG)).isEqualTo(root.resolve("lib/llvm/bin/clang++"));
        assertThat(toolchain.rocmVersion()).isEqualTo("7.9.0");
        assertThat(toolchain.hipArguments().toString()).doesNotContain("WARP_SYNC");
        assertThat(passedOver).singleElement().asString().contains("amdclang++", "cannot load libLLVM.so");
        assertThat(find()).isEqualTo(toolchain);
        assertThat(system.resolve("asked")).hasSize(1);
    }

    @Test
    void aPathIsWalkedAsWrittenBeforeItsLinksAndANewInstallIsNoticed() throws IOException {
        Path second = install("second", "llvm/bin", "amdgcn/bitcode");
        environment.put("PATH", system.resolve("first/llvm/bin") + ":" + second.resolve("llvm/bin"));
        environment.put("CXX", "/usr/bin/g++");

        assertThat(find().root()).isEqualTo(second);
        assertThat(passedOver).singleElement().asString().contains("g++", "it is not a clang");

        Path first = install("first", "llvm/bin", "amdgcn/bitcode");
        assertThat(find().root()).isEqualTo(first);
    }

    @Test
    void ofSeveralClangsTheOneThatTheDeviceLibrariesWereBuiltForIsChosen() throws IOException {
        rocmPath = Llvm.V15.root();

        Toolchain toolchain = find();

        assertThat(toolchain.llvmMajor()).isEqualTo(15);
        assertThat(toolchain.codeObjectVersions()).containsExactly(4, 5);
        assertThat(toolchain.defaultCodeObjectVersion()).isEqualTo(4);
    }

    @Test
    void aNamedRootThatIsWrongIsAnErrorThoughAnotherWouldDo() throws IOException {
        install("opt/rocm", "llvm/bin", "amdgcn/bitcode");
        environment.put("ROCM_PATH", system.resolve("typo").toString());

        assertThatThrownBy(this::find)
                .isNotInstanceOf(MissingToolchainException.class)
                .hasMessageContainingAll("ROCM_PATH names " + system.resolve("typo"), "it does not exist");
    }

    @Test
    void aMixedSetIsRefused() throws IOException {
        rocmPath = install("rocm", "llvm/bin", "amdgcn/bitcode");
        overrides.put(Tool.OPT, Llvm.V15.bin().resolve("opt"));

        assertThatThrownBy(this::find).hasMessageContainingAll("opt is LLVM 15", "the compiler is LLVM 22", "one LLVM");
    }

    @Test
    void aFailureListsEachPlaceWithItsReasonAndHowToInstall() throws IOException {
        install("opt/rocm-6.1", "llvm/bin", "nowhere");
        write(install("opt/rocm-5.7", "llvm/bin", "amdgcn/bitcode").resolve(".info/version"), "5.7.1");
        requireRocm = new Requirement("[6,)", version -> version.startsWith("6"));

        assertThatThrownBy(this::find)
                .isInstanceOf(MissingToolchainException.class)
                .hasMessageContainingAll(
                        "opt/rocm (from the default location): it does not exist",
                        "it has no device libraries",
                        "ROCm 5.7.1 is outside requireRocm [6,)",
                        "apt install hipcc");
    }

    @Test
    void localGpusComeFromTheToolchainsProgramOrElseFromTheKernel() throws IOException {
        // Debian's LLVM has an amdgpu-arch of its own, and this tree has none.
        rocmPath = StockRocm.copyTo(system.resolve("rocm")).root();
        List<String> versions = List.of("0", "90010", "110001", "90010");
        for (int node = 0; node < versions.size(); node++) {
            write(
                    system.resolve("sys/class/kfd/kfd/topology/nodes/" + node + "/properties"),
                    "simd_count 4\ngfx_target_version " + versions.get(node) + "\n");
        }
        Path program = rocmPath.resolve("bin/amdgpu-arch");
        script(program, "exit 1");
        Toolchain toolchain = find();

        assertThat(LocalGpus.find(toolchain, request(), processes, List.of())).containsExactly("gfx1101", "gfx90a");

        script(program, "echo gfx942:sramecc+; echo gfx942");
        assertThat(LocalGpus.find(toolchain, request(), processes, List.of())).containsExactly("gfx942");
    }

    private Toolchain find() throws IOException {
        Discovered discovered = Discovery.find(request(), processes, List.of(system.resolve("memory")));
        passedOver = discovered.passedOver();
        return discovered.toolchain();
    }

    private ToolchainRequest request() {
        return new ToolchainRequest(
                rocmPath,
                null,
                null,
                null,
                overrides,
                null,
                requireRocm,
                Requirement.ANY,
                /* needsHip= */ true,
                /* embedded= */ false,
                environment,
                system,
                "1");
    }

    private Path install(String name, String bin, String libraries) throws IOException {
        Path root = system.resolve(name);
        write(root.resolve("include/hip/hip_runtime.h"), "");
        write(
                root.resolve(bin.equals("bin") ? "bin/.hipVersion" : "share/hip/version"),
                "HIP_VERSION_MAJOR=6\r\nHIP_VERSION_MINOR=2\r\nHIP_VERSION_PATCH=41134-65d174c3e\r\n");
        // Its own clang is a wrapper, beside which there are device libraries.
        link(root.resolve(bin), llvm.tool("opt").toRealPath().getParent());
        link(root.resolve(libraries), llvm.deviceLibraries());
        return root;
    }

    private static void link(Path link, Path target) throws IOException {
        if (Files.isDirectory(link)) {
            // A folder that holds other files too gets a link for each program.
            for (String program : List.of("clang++", "clang", "opt", "llvm-link", "llvm-dis", "llvm-as")) {
                Files.createSymbolicLink(link.resolve(program), target.resolve(program));
            }
        } else {
            Files.createDirectories(link.getParent());
            Files.createSymbolicLink(link, target);
        }
    }

    private static void script(Path file, String body) throws IOException {
        write(file, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
