package dev.rocmbitcode.feature.inspect;

import dev.rocmbitcode.build.BuildEnvironment;
import dev.rocmbitcode.build.Diagnostics;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Listener;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.SymbolPattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.codehaus.plexus.util.FileUtils;

/** Inspects files, working in a temporary folder so that nothing is written beside them. */
public record Inspector(BuildEnvironment environment, List<SymbolPattern> filter, Path project, Listener listener) {
    /** The descriptions of the files, as lines of text. */
    public List<String> describe(List<BitcodeFile> files) throws IOException {
        Toolchain toolchain = environment.toolchain();
        environment.notices().infoOnce(toolchain.toString());
        Path folder = Files.createTempDirectory("rocm-bitcode");
        try {
            return describe(files, toolchain, folder);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private List<String> describe(List<BitcodeFile> files, Toolchain toolchain, Path folder) throws IOException {
        List<Action> actions = new ArrayList<>();
        for (BitcodeFile file : files) {
            actions.add(Inspect.action(toolchain, file, filter, folder.resolve(actions.size() + ".txt")));
        }
        Scope scope = new Scope("inspect", actions);
        Engine.Settings settings = new Engine.Settings(
                toolchain.roots(project, folder),
                Map.of(),
                toolchain.fingerprintedPrograms(),
                "",
                environment.processes(),
                environment.jobs(),
                List.of(),
                Instant.now(),
                UserFiles.NONE);
        Diagnostics.requireSuccess(new Engine(settings, listener).build(new Graph(List.of(scope)), scope.outputs()));
        List<String> lines = new ArrayList<>();
        for (Path description : scope.outputs()) {
            lines.addAll(Files.readAllLines(description));
        }
        return lines;
    }
}
