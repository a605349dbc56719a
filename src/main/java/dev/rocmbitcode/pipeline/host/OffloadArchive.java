package dev.rocmbitcode.pipeline.host;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.engine.ToolFailure;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.edit.WaveQueries;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.clang.ControlConstants;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.DeviceLibraryNames;
import dev.rocmbitcode.pipeline.symbols.Visibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Puts one finished file for each target in a static library, from which clang takes each GPU's own when it links with
 * {@code -fgpu-rdc}. The library holds the files twice, as the old and the new offload driver each read their own format.
 *
 * @param packager empty if the toolchain lacks it, and so cannot link with the new driver either
 * @param members the files, by target ID
 * @param hostSymbols what {@link RegisterSymbols} has made of them
 */
public record OffloadArchive(
        Tools tools,
        Command bundler,
        Optional<Command> packager,
        Command ar,
        SortedMap<String, Member> members,
        @Input Path hostSymbols,
        @Output Path archive)
        implements Task {

    public static final String BUNDLER = "clang-offload-bundler";
    public static final String BUNDLER_PACKAGE = "clang-tools";
    private static final String PACKAGER = "clang-offload-packager";

    /** A file in the archive. One for {@code amdgcn} is there once for each processor, with that processor's control constants. */
    public record Member(@Input Path bitcode, boolean forAnyGpu) {}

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
                        && (file.variant().target().isAny()
                                || targets.contains(file.variant().target())))
                .toList();
    }

    /** The members for some chosen files, by target ID. A file for all GPUs serves each processor from gfx9 on that has no file of its own. */
    public static Map<String, Member> members(Toolchain toolchain, List<PublishedFile> files) {
        Map<String, Member> members = new LinkedHashMap<>();
        for (PublishedFile file : files) {
            GpuTarget target = file.variant().target();
            Member member = new Member(file.rewritten(), target.isAny());
            if (target.isAny()) {
                toolchain.processors().stream()
                        .filter(processor -> GpuTarget.parse(processor).generation() >= 9)
                        .filter(processor -> files.stream()
                                .noneMatch(other ->
                                        other.variant().target().processor().equals(processor)))
                        .forEach(processor -> members.put(processor, member));
            } else {
                members.put(target.toString(), member);
            }
        }
        return members;
    }

    /** {@code need} is the subject of the error where a program is missing. */
    public static Action action(
            Context context, List<PublishedFile> files, Path hostSymbols, Path archive, String need) {
        return action(context, new TreeMap<>(members(context.toolchain(), files)), hostSymbols, archive, need);
    }

    /** An archive of any bitcode files, which are given by target ID. */
    public static Action action(
            Context context, SortedMap<String, Member> members, Path hostSymbols, Path archive, String need) {
        Toolchain toolchain = context.toolchain();
        return Action.of(
                "archive " + archive.getFileName(),
                new OffloadArchive(
                        context.tools(),
                        context.tools().companion(BUNDLER, BUNDLER_PACKAGE, need),
                        // LLVM 22 renamed it.
                        toolchain
                                .companion("llvm-offload-binary")
                                .or(() -> toolchain.companion(PACKAGER))
                                .map(Command::of),
                        context.tools().companion("llvm-ar", "llvm", need),
                        members,
                        hostSymbols,
                        archive));
    }

    /** Names a program that archives need and the toolchain lacks, and says where to get it. Empty if none is missing. */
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

    /** Adds a library's archive to a link command. Of several definitions of a device symbol, the first then wins. */
    public static Command linking(Tools tools, Command link, String library, Path archive) {
        // The new driver of LLVM 19 hands these to clang, and the others to lld. Both know -z.
        Command command = link.args("-Qunused-arguments", "-Xoffload-linker", "-z", "-Xoffload-linker", "muldefs")
                .args("-u", RegisterSymbols.anchor(library));
        // LLVM 15 looks for device code only in an archive that -l names.
        // LLVM 19 serves the host's symbols only from an archive that a path names.
        return tools.llvmMajor() > 15
                ? command.input(archive)
                : command.path("-L", requireNonNull(archive.getParent()))
                        .args(String.valueOf(archive.getFileName()).replaceFirst("^lib(.*)\\.a$", "-l$1"));
    }

    /** Whether a program's link has failed for an undefined symbol in its device code. Each driver has its own words. */
    public static boolean lacksDeviceSymbols(ToolFailure failure) {
        return failure.output().matches("(?s).*undefined.*(amdgcn-link|clang-linker-wrapper: error: '\\S*clang).*");
    }

    @Override
    public void run(Job job) throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        Map<Member, Path> narrowed = new HashMap<>();
        for (Map.Entry<String, Member> entry : members.entrySet()) {
            Member member = entry.getValue();
            Path file = narrowed.get(member);
            if (file == null) {
                file = job.scratch("member" + files.size() + ".bc");
                Visibility.narrow(
                        tools, job, member.forAnyGpu ? askingForWaves(job, member.bitcode) : member.bitcode, file);
                narrowed.put(member, file);
            }
            files.put(
                    entry.getKey(),
                    member.forAnyGpu ? withConstants(job, file, GpuTarget.parse(entry.getKey()), files.size()) : file);
        }
        List<Path> objects = new ArrayList<>(List.of(bundle(job, files, forNewDriver(job, files))));
        if (Files.size(hostSymbols) > 0) {
            objects.add(Files.copy(hostSymbols, job.scratch("symbols.o")));
        }
        job.run(ar.args("rcsD").output(archive).inputs(objects));
    }

    private Path askingForWaves(Job job, Path bitcode) throws IOException {
        Path asking = job.scratch("asking.bc");
        WaveQueries.replace(tools.disassemble(job, bitcode, "neutral.ll"), job.scratch("asking.ll"));
        tools.assemble(job, job.scratch("asking.ll"), asking);
        return asking;
    }

    /** Clang links the control constants into each source, and not into what an archive adds to a program. */
    private Path withConstants(Job job, Path bitcode, GpuTarget target, int number) throws IOException {
        if (SymbolTable.read(bitcode).keySet().stream().noneMatch(DeviceLibraryNames::isControl)) {
            return bitcode;
        }
        Path complete = job.scratch("complete" + number + ".bc");
        job.run(tools.command(Tool.LLVM_LINK)
                .args("--suppress-warnings", "--only-needed", "--internalize")
                .input(bitcode)
                .input(Files.writeString(
                        job.scratch("constants.ll"), ControlConstants.module(target, target.defaultWaveSize(), 5)))
                .args("-o")
                .output(complete));
        return complete;
    }

    /** Makes an object for the host, whose linker reads the archive too. It has the files where the new driver looks. */
    private Path forNewDriver(Job job, SortedMap<String, Path> files) throws IOException {
        Command compile = tools.command(Tool.CLANG).args("-Qunused-arguments");
        if (packager.isPresent()) {
            Command pack = packager.get();
            for (Map.Entry<String, Path> file : files.entrySet()) {
                // The packager splits this argument at commas, so it cannot take every path.
                pack = pack.args("--image=kind=hip,triple=amdgcn-amd-amdhsa,arch=" + file.getKey() + ",file="
                        + file.getValue().getFileName());
            }
            Path packed = job.scratch("packed");
            job.runInScratch(pack.args("-o", "packed"));
            compile = compile.args("-Xclang").input("-fembed-offload-object=", packed);
        } else {
            job.warn(archive.getFileName() + " serves only clang's old offload driver, as there is no " + PACKAGER
                    + " beside the compiler. ROCm and Debian's " + BUNDLER_PACKAGE
                    + " have it, and the embedded LLVM does not.");
        }
        Path object = job.scratch("packed.o");
        job.run(compile.args("-x", "c", "-c", "-", "-o").output(object));
        return object;
    }

    /** Adds the files to an object for the host, where the old driver looks. */
    private Path bundle(Job job, SortedMap<String, Path> files, Path host) throws IOException {
        Path triple = job.scratch("triple");
        job.run(tools.command(Tool.CLANG).args("-Qunused-arguments", "-print-effective-triple"), triple);
        // From LLVM 17 on, a bundle's ID has a triple of four fields.
        String device = ",hip-amdgcn-amd-amdhsa-" + (tools.llvmMajor() < 17 ? "" : "-");
        Command bundle = bundler.args(
                        "-type=o",
                        "-targets=host-" + Files.readString(triple).strip() + device
                                + String.join(device, files.keySet()))
                .input("-input=", host);
        for (Path file : files.values()) {
            bundle = bundle.input("-input=", file);
        }
        Path object = job.scratch("bitcode.o");
        job.run(bundle.output("-output=", object));
        return object;
    }
}
