package dev.rocmbitcode.stage;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.context.Context;
import dev.rocmbitcode.context.PublishedFile;
import dev.rocmbitcode.context.Tools;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.library.CodeObjectVersion;
import dev.rocmbitcode.library.GpuTarget;
import dev.rocmbitcode.library.Library;
import dev.rocmbitcode.toolchain.Tool;
import dev.rocmbitcode.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Puts one finished file for each target in a static library, from which clang takes each GPU's own when it links with
 * {@code -fgpu-rdc}.
 *
 * @param members the files, by target ID
 */
public record OffloadArchive(
        Tools tools,
        Command bundler,
        Command ar,
        @Input SortedMap<String, Path> members,
        @Output Path archive) implements Task {
    public static final String BUNDLER = "clang-offload-bundler";
    public static final String BUNDLER_PACKAGE = "clang-tools";

    /**
     * Which of a library's files go into its archive: those without a code object version, or else those of the preferred
     * version, or else those of the highest.
     */
    public static List<PublishedFile> choose(List<PublishedFile> own, Library library, int preferredVersion) {
        CodeObjectVersion version = own.stream()
                .map(file -> file.variant().version())
                .max(Comparator.comparing(
                                (CodeObjectVersion each) -> each.number().isEmpty())
                        .thenComparing(each -> each.number().orElse(0) == preferredVersion)
                        .thenComparingInt(each -> each.number().orElse(0)))
                .orElseThrow();
        List<GpuTarget> targets = library.broadestTargets();
        return own.stream()
                .filter(file -> file.variant().version() == version
                        && targets.contains(file.variant().target()))
                .toList();
    }

    /** {@code need} is the subject of the error where a program is missing. */
    public static Action action(Context context, List<PublishedFile> files, Path archive, String need) {
        SortedMap<String, Path> members = new TreeMap<>();
        files.forEach(file -> members.put(file.variant().target().toString(), file.rewritten()));
        return action(context, members, archive, need);
    }

    /** An archive of any bitcode files, which are given by target ID. */
    public static Action action(Context context, SortedMap<String, Path> members, Path archive, String need) {
        return Action.of(
                "archive " + archive.getFileName(),
                new OffloadArchive(
                        context.tools(),
                        context.companion(BUNDLER, BUNDLER_PACKAGE, need),
                        context.companion("llvm-ar", "llvm", need),
                        members,
                        archive));
    }

    /** The program that a toolchain lacks for making archives, and where to get it, if there is one. */
    public static Optional<String> obstacle(Toolchain toolchain) {
        if (toolchain.companion(BUNDLER).isEmpty()) {
            return Optional.of(toolchain.lacking(BUNDLER, BUNDLER_PACKAGE));
        }
        return toolchain.companion("llvm-ar").isEmpty()
                ? Optional.of(toolchain.lacking("llvm-ar", "llvm"))
                : Optional.empty();
    }

    public static String fileName(Library library) {
        return "lib" + library.name() + "_bitcode.a";
    }

    /** Adds archives to a link command. Of several definitions of a device symbol, the first then wins. */
    public static Command linking(Command link, List<Path> archives) {
        Command command = link.args("-Qunused-arguments", "-Xoffload-linker", "--allow-multiple-definition");
        // LLVM 15 looks for device code only in an archive that -l names.
        for (Path archive : archives) {
            command = command.path("-L", requireNonNull(archive.getParent()))
                    .args(String.valueOf(archive.getFileName()).replaceFirst("^lib(.*)\\.a$", "-l$1"));
        }
        return command;
    }

    @Override
    public void run(Job job) throws IOException {
        // The host's linker reads the archive too, so the bundle has to be inside an object file for the host.
        Path empty = job.scratch("empty.o");
        Command clang = tools.command(Tool.CLANG).args("-Qunused-arguments");
        job.run(clang.args("-x", "c", "-c", "-", "-o").output(empty));
        Path triple = job.scratch("triple");
        job.run(clang.args("-print-effective-triple"), triple);

        // From LLVM 17 on, a bundle's ID has a triple of four fields.
        String device = ",hip-amdgcn-amd-amdhsa-" + (tools.llvmMajor() < 17 ? "" : "-");
        Command bundle = bundler.args(
                        "-type=o",
                        "-targets=host-" + Files.readString(triple).strip() + device
                                + String.join(device, members.keySet()))
                .path("-input=", empty);
        for (Path member : members.values()) {
            bundle = bundle.path("-input=", member);
        }
        Path object = job.scratch("bitcode.o");
        job.run(bundle.path("-output=", object));
        job.run(ar.args("rcsD").output(archive).input(object));
    }
}
