package dev.rocmbitcode.maven.goal;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Shell;
import dev.rocmbitcode.build.BuildEnvironment;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.llvm.toolchain.Discovered;
import dev.rocmbitcode.llvm.toolchain.HipArgument;
import dev.rocmbitcode.llvm.toolchain.Program;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.maven.session.ConfigurationCheck;
import dev.rocmbitcode.maven.session.ConfiguredLanguages;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Finds and tests the toolchain, prints it, and sets the properties rocm.toolchain.path, .version, .llvmVersion, .cxx,
 * .cc, .cxxflags and .cflags for other plugins. It runs with or without a POM.
 */
@Mojo(name = "toolchain", defaultPhase = LifecyclePhase.INITIALIZE, requiresProject = false, threadSafe = true)
public final class ToolchainMojo extends RocmMojo {

    @Override
    void run(MavenModule module) throws IOException {
        new ConfigurationCheck(module).run();
        BuildEnvironment buildEnvironment = environment(module, new ConfiguredLanguages(module).needHip());
        // A user who runs this goal by hand is troubleshooting, so probe again. In a build, use the cached result.
        Discovered discovered = module.isFromCommandLine()
                ? buildEnvironment.discoverAnew()
                : new Discovered(buildEnvironment.toolchain(), List.of(), List.of());
        Toolchain toolchain = discovered.toolchain();
        Log log = module.log();
        module.infoOnce(toolchain.toString());
        for (Tool tool : Tool.values()) {
            Program program = toolchain.programs().get(tool);
            row(
                    log,
                    tool.program(),
                    program == null
                            ? (tool == Tool.OPT
                                    ? "none, so <passes> cannot be used"
                                    : "none, and none is needed: opt does its work")
                            : program.path() + "  " + program.version() + "  (from " + program.origin() + ")");
        }
        row(log, "HIP", toolchain.hasHip() ? toolchain.hipVersion() : "none, so only C, C++ and OpenCL can be built");
        row(log, "device libraries", Objects.toString(toolchain.deviceLibraries(), "none"));
        row(log, "targets", String.join(" ", toolchain.processors()));
        row(
                log,
                "code object versions",
                toolchain.codeObjectVersions().stream()
                                .map(version -> version + " ")
                                .collect(joining()) + "none  (the compiler's default is "
                        + toolchain.defaultCodeObjectVersion() + ")");
        List<String> gpus = buildEnvironment.localGpus(toolchain);
        row(log, "local GPUs", gpus.isEmpty() ? "none, and none is needed to build" : String.join(" ", gpus));
        row(
                log,
                "test compile",
                toolchain.unpacked() == null ? "passed through each tool" : "passed where it was packed");
        discovered.passedOver().forEach(reason -> row(log, "passed over", reason));
        properties(module, toolchain)
                .forEach(
                        (name, value) -> module.project().getProperties().setProperty("rocm.toolchain." + name, value));
    }

    private static void row(Log log, String label, Object value) {
        log.info(String.format("  %-21s %s", label, value));
    }

    private static Map<String, String> properties(MavenModule module, Toolchain toolchain) {
        Path cxx = toolchain.path(Tool.CLANG);
        Path cc = cxx.resolveSibling(String.valueOf(cxx.getFileName()).replace("++", ""));
        List<String> cflags = new ArrayList<>(toolchain.hasHip() ? List.of("-D__HIP_PLATFORM_AMD__") : List.of());
        if (toolchain.hasHip() && !toolchain.isDistribution()) {
            cflags.add("-isystem" + toolchain.root().resolve("include"));
        }
        List<String> cxxflags =
                toolchain.hipArguments().stream().map(HipArgument::toString).toList();
        Map<String, String> environment = module.environment();
        return Map.of(
                "path", toolchain.root().toString(),
                "version", toolchain.rocmVersion(),
                "llvmVersion", toolchain.llvmVersion(),
                "cxx", cxx.toString(),
                "cc", Values.text(environment.get("CC")).orElse(cc.toString()),
                "cxxflags", (Shell.join(cxxflags) + " " + environment.getOrDefault("CXXFLAGS", "")).strip(),
                "cflags", (Shell.join(cflags) + " " + environment.getOrDefault("CFLAGS", "")).strip());
    }
}
