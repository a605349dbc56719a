package dev.rocmbitcode.llvm.toolchain;

import static dev.rocmbitcode.testing.StockRocm.link;
import static dev.rocmbitcode.testing.StockRocm.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocmbitcode.base.io.Processes;
import dev.rocmbitcode.testing.Llvm;
import dev.rocmbitcode.testing.StockRocm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which compiler goes with which headers, on machines with several installs or with one in several prefixes. */
class InstallChoiceTest {
    @TempDir
    Path system;

    private final Map<String, String> environment = new HashMap<>();
    private Path rocmPath;
    private Requirement requireLlvm = Requirement.ANY;
    private String plugin = "1";

    private Discovered find() throws IOException {
        return Discovery.find(
                new ToolchainRequest(
                        rocmPath,
                        null,
                        null,
                        null,
                        Map.of(),
                        null,
                        Requirement.ANY,
                        requireLlvm,
                        /* needsHip= */ true,
                        /* embedded= */ false,
                        environment,
                        system,
                        plugin),
                new Processes(Map.of("PATH", "/usr/bin:/bin"), Duration.ofMinutes(5), new Semaphore(2)),
                List.of(system.resolve("memory")));
    }

    private void set(String variable, String path) {
        environment.put(variable, system.resolve(path).toString());
    }

    /** A prefix with HIP's headers and nothing else. */
    private Path headers(String name) throws IOException {
        Path root = system.resolve(name);
        link(root.resolve("include"), Llvm.V22.root().resolve("include"));
        return root;
    }

    /** Debian's layout, with LLVM 22. */
    private Path distribution() throws IOException {
        Path usr = headers("usr");
        link(usr.resolve("lib/llvm-22/bin"), Llvm.V22.bin());
        link(usr.resolve("lib/x86_64-linux-gnu/amdgcn/bitcode"), Llvm.V22.deviceLibraries());
        return usr;
    }

    @Test
    void amdsLinkInUsrBinLeadsToItsOwnInstallAndNeverGetsTheDistributionsHeaders() throws IOException {
        Path usr = distribution();
        StockRocm rocm = StockRocm.copyTo(system.resolve("srv/rocm-6.4.3"));
        link(
                usr.resolve("bin/amdclang++"),
                link(system.resolve("etc/alternatives/amdclang++"), rocm.root().resolve("bin/amdclang++")));
        set("PATH", "usr/bin");

        Discovered amds = find();
        assertThat(amds.toolchain().root()).isEqualTo(rocm.root());
        assertThat(amds.surprises()).isEmpty();

        requireLlvm = new Requirement("22", version -> version.startsWith("22"));
        Discovered required = find();
        assertThat(required.toolchain().root()).isEqualTo(usr);
        assertThat(required.surprises()).isEmpty();

        requireLlvm = Requirement.ANY;
        rocmPath = usr;
        assertThat(find().toolchain().path(Tool.CLANG)).isEqualTo(usr.resolve("lib/llvm-22/bin/clang++"));
    }

    @Test
    void aCompilerWithoutItsHeadersIsPassedOverWithAWarning() throws IOException {
        Path usr = distribution();
        StockRocm rocm = StockRocm.copyTo(system.resolve("opt/rocm"));
        Files.delete(rocm.root().resolve("include/hip/hip_runtime.h"));
        link(usr.resolve("bin/amdclang++"), rocm.root().resolve("bin/amdclang++"));
        set("PATH", "usr/bin");

        Discovered discovered = find();

        assertThat(discovered.toolchain().path(Tool.CLANG)).isEqualTo(usr.resolve("lib/llvm-22/bin/clang++"));
        assertThat(discovered.surprises()).isNotEmpty().allMatch(reason -> reason.contains("hip-dev"));
    }

    @Test
    void cxxBringsItsOwnInstall() throws IOException {
        link(system.resolve("opt/rocm"), Llvm.V22.root());
        environment.put("CXX", Llvm.V19.root().resolve("bin/amdclang++").toString());

        assertThat(find().toolchain().root()).isEqualTo(Llvm.V19.root());
    }

    @Test
    void programsWithAVersionInTheirNamesAreFound() throws IOException {
        Path root = headers("tools");
        link(root.resolve("amdgcn/bitcode"), Llvm.V19.deviceLibraries());
        link(root.resolve("lib/clang"), Llvm.V19.bin().resolve("../lib/clang"));
        Files.createDirectories(root.resolve("bin"));
        for (String name : List.of("clang++", "opt", "llvm-link", "ld.lld")) {
            Files.copy(Llvm.V19.tool(name), root.resolve("bin/" + name + "-19"));
        }
        link(root.resolve("bin/opt"), Llvm.V22.tool("opt"));
        set("PATH", "tools/bin");

        Toolchain toolchain = find().toolchain();

        assertThat(toolchain.path(Tool.CLANG)).isEqualTo(root.resolve("bin/clang++-19"));
        assertThat(toolchain.path(Tool.OPT)).isEqualTo(root.resolve("bin/opt-19"));
        assertThat(toolchain.companion("ld.lld")).contains(root.resolve("bin/ld.lld-19"));
    }

    @Test
    void onePrefixForEachPackageIsPutTogetherFromTheEnvironment() throws IOException {
        Path hip = headers("store/hip");
        Files.createDirectories(system.resolve("store/rocm-core"));
        link(system.resolve("store/llvm/bin"), Llvm.V22.bin());
        Path libraries = link(system.resolve("store/device-libs/bitcode"), Llvm.V22.deviceLibraries());
        set("ROCM_PATH", "store/rocm-core");
        set("HIP_PATH", "store/hip");
        set("HIP_CLANG_PATH", "store/llvm/bin");
        set("HIP_DEVICE_LIB_PATH", "store/device-libs/bitcode");

        Discovered discovered = find();

        assertThat(discovered.surprises()).isEmpty();
        assertThat(discovered.toolchain().root()).isEqualTo(hip);
        assertThat(discovered.toolchain().path(Tool.OPT)).isEqualTo(system.resolve("store/llvm/bin/opt"));
        assertThat(discovered.toolchain().deviceLibraries()).isEqualTo(libraries);

        // They do not displace the parts of an install that the POM names.
        rocmPath = Llvm.V19.root();
        Toolchain named = find().toolchain();
        assertThat(named.llvmMajor()).isEqualTo(19);
        assertThat(named.deviceLibraries()).startsWith(rocmPath);
    }

    @Test
    void variablesThatLeadNowhereDrawAWarning() throws IOException {
        environment.put("ROCM_PATH", Llvm.V22.root().toString());
        set("HIP_CLANG_PATH", "typo");
        set("HIP_DEVICE_LIB_PATH", "typo");

        assertThat(String.join("\n", find().surprises()))
                .contains("(from HIP_CLANG_PATH)", "does not exist", "(from HIP_DEVICE_LIB_PATH): it has no ocml.bc");
    }

    @Test
    void aWheelWithoutItsDevelPartShowsTheCauseOrIsFoundThroughItsLauncher() throws IOException {
        script(
                system.resolve("venv/bin/rocm-sdk"),
                "echo 'ERROR: Could not load the `rocm[devel]` package' >&2; exit 1");
        set("PATH", "venv/bin");
        assertThatThrownBy(this::find).hasMessageContainingAll("rocm-sdk path --root exited", "rocm[devel]");

        StockRocm core = StockRocm.copyTo(system.resolve("venv/lib/python3.12/site-packages/_rocm_sdk_core"));
        script(system.resolve("venv/bin/amdclang++"), "exec '" + core.llvm("amdclang++") + "' \"$@\"");
        Discovered discovered = find();

        assertThat(discovered.toolchain().root()).isEqualTo(core.root());
        assertThat(discovered.surprises()).isEmpty();
    }

    @Test
    void anotherBuildOfThePluginSearchesAgain() throws IOException {
        Path asked = system.resolve("asked");
        script(system.resolve("bin/rocm-sdk"), "echo >>" + asked + "; echo " + Llvm.V22.root());
        set("PATH", "bin");

        assertThat(find()).isEqualTo(find());
        assertThat(asked).hasSize(1);

        plugin = "2";
        find();
        assertThat(asked).hasSize(2);
    }
}
