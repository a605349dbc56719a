package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.BuildEnvironment;
import dev.rocmbitcode.feature.ship.toolchain.ToolchainPackage;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.llvm.toolchain.packed.HostSystem;
import dev.rocmbitcode.maven.session.Artifacts;
import dev.rocmbitcode.maven.session.ConfigurationCheck;
import dev.rocmbitcode.maven.session.ConfiguredLanguages;
import dev.rocmbitcode.maven.session.MavenModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Packs the toolchain in use, with all that a build and its CPU tests need of this machine, and attaches it with this system as its classifier. Other
 * builds name the module in toolchainArtifact.
 */
@Mojo(name = "toolchain-package", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class ToolchainPackageMojo extends RocmMojo {
    @Override
    void run(MavenModule module) throws IOException {
        new ConfigurationCheck(module).run();
        BuildEnvironment environment = environment(module, new ConfiguredLanguages(module).needHip());
        Toolchain toolchain = environment.toolchain();
        module.infoOnce(toolchain.toString());
        String system = HostSystem.classifier();
        Path jar = module.buildDirectory().resolve(module.project().getBuild().getFinalName() + "-" + system + ".jar");
        int files = new ToolchainPackage(toolchain, environment.processes(), module.timestamp()).write(jar);
        new Artifacts(module).attach("jar", system, jar);
        module.log().info("Toolchain: " + jar + "  " + files + " files  " + Files.size(jar) / 1_000_000 + " MB");
    }
}
