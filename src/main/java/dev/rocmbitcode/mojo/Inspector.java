package dev.rocmbitcode.mojo;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Engine;
import dev.rocmbitcode.engine.Graph;
import dev.rocmbitcode.engine.Roots;
import dev.rocmbitcode.engine.UserFiles;
import dev.rocmbitcode.error.BuildException;
import dev.rocmbitcode.pipeline.BitcodeFile;
import dev.rocmbitcode.pipeline.Context;
import dev.rocmbitcode.pipeline.Inspect;
import dev.rocmbitcode.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugin.logging.Log;
import org.codehaus.plexus.util.FileUtils;

/** Inspects files in a temporary folder, so that asking leaves nothing beside them, and prints what it finds. */
record Inspector(BuildEnvironment machine) {

    void print(List<BitcodeFile> files) throws IOException {
        Toolchain toolchain = machine.toolchain();
        machine.module().infoOnce(toolchain.toString());
        Path folder = Files.createTempDirectory("rocm-bitcode");
        try {
            Roots roots = new Roots(machine.module().paths().project(), folder, toolchain.root());
            print(files, new Context(toolchain, roots, List.of(), Optional.empty(), List.of()));
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private void print(List<BitcodeFile> files, Context context) throws IOException {
        List<Action> actions = new ArrayList<>();
        for (BitcodeFile file : files) {
            actions.add(
                    new Inspect(context, file).action(context.roots().output().resolve(actions.size() + ".txt")));
        }
        Graph graph = new Graph();
        List<Path> descriptions = graph.add("inspect", actions);
        Log log = machine.module().log();
        Engine.Settings settings = new Engine.Settings(
                context.roots(),
                Map.of(),
                "",
                machine.processes(),
                machine.jobs(),
                List.of(),
                Instant.now(),
                UserFiles.NONE);
        Optional<String> failures =
                BuildLog.failures(new Engine(settings, new BuildLog(log)).build(graph, descriptions));
        if (failures.isPresent()) {
            throw new BuildException(failures.get());
        }
        for (Path description : descriptions) {
            Files.readAllLines(description).forEach(log::info);
        }
    }
}
