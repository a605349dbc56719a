package dev.rocmbitcode.pipeline.formats;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.host.OffloadArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;

/** Puts one file for each GPU into a bundle, with the IDs that clang gives them for HIP. */
record OffloadBundle(
        Command bundler,
        String kind,
        @Input SortedMap<String, Path> members,
        @Output Path bundle) implements Task {
    /** The form that hipRTC links as {@code HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE}. */
    static Action ofBitcode(Tools tools, SortedMap<String, Path> members, Path bundle) {
        return action(bundler(tools).args("-type=bc"), "hip", members, bundle);
    }

    /** The form that {@code hipModuleLoadData} takes. */
    static Action ofCodeObjects(Tools tools, SortedMap<String, Path> members, Path bundle) {
        return action(bundler(tools).args("-type=o", "-bundle-align=4096"), "hipv4", members, bundle);
    }

    private static Command bundler(Tools tools) {
        return tools.companion(
                OffloadArchive.BUNDLER, OffloadArchive.BUNDLER_PACKAGE, "Offload bundles and fat binaries");
    }

    private static Action action(Command start, String kind, SortedMap<String, Path> members, Path bundle) {
        return Action.of("bundle " + bundle.getFileName(), new OffloadBundle(start, kind, members, bundle));
    }

    @Override
    public void run(Job job) throws IOException {
        // Clang's bundles start with an empty entry for the host, and the bundler needs one.
        Command command = bundler.args(members.keySet().stream()
                        .map(id -> "," + kind + "-amdgcn-amd-amdhsa--" + id)
                        .collect(joining("", "-targets=host-x86_64-unknown-linux-gnu", "")))
                .input("-input=", Files.write(job.scratch("host"), new byte[0]));
        for (Path member : members.values()) {
            command = command.input("-input=", member);
        }
        job.run(command.output("-output=", bundle));
    }
}
