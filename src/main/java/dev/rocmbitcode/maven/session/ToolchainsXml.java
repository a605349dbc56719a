package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.llvm.toolchain.Requirement;
import java.util.List;
import java.util.Optional;
import org.apache.maven.toolchain.model.ToolchainModel;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads the {@code rocm} entries of Maven's toolchains.xml. */
public final class ToolchainsXml {
    private ToolchainsXml() {}

    /** The unresolved root path of the first entry whose version meets the requirement, or else of the first entry. */
    public static Optional<String> root(MavenModule module, Requirement rocm) {
        List<ToolchainModel> entries =
                module.session().getRequest().getToolchains().getOrDefault("rocm", List.of());
        return entries.stream()
                .filter(entry -> rocm.test().test(entry.getProvides().getProperty("version", "0")))
                .findFirst()
                .or(() -> entries.stream().findFirst())
                .map(entry -> {
                    Xpp3Dom root = entry.getConfiguration() instanceof Xpp3Dom dom ? dom.getChild("rocmPath") : null;
                    return Values.text(root == null ? null : root.getValue())
                            .orElseThrow(() -> new BuildException("The rocm entry in toolchains.xml names no install."
                                    + " Give it <configuration><rocmPath>/opt/rocm</rocmPath></configuration>."));
                });
    }
}
