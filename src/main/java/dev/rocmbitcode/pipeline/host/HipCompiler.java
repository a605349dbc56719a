package dev.rocmbitcode.pipeline.host;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.engine.Command;
import dev.rocmbitcode.llvm.toolchain.Tool;
import dev.rocmbitcode.pipeline.clang.Backend;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * How clang is called for sources with both host and device code, which it compiles for the host and for several GPUs.
 *
 * @param passes one for each GPU
 * @param version the code object version
 * @param arguments the user's for such sources, which follow the library's
 */
public record HipCompiler(
        Context context, List<Frontend> passes, int version, List<String> arguments, SourceFiles files) {

    public CompileHost compile(Path source, Path object) {
        Frontend first = passes.get(0);
        return new CompileHost(
                first.library().name(),
                first.withSettings(context.tools()
                        .command(Tool.CLANG)
                        .args("-x", "hip", "-fPIC", "-c")
                        .args(offloading())),
                // The link does not get the library's arguments, and could not read an object that -flto has made.
                Stream.of(first.options().arguments(), List.of("-fno-lto"), arguments)
                        .flatMap(List::stream)
                        .toList(),
                first.sourceArguments(context.roots().name(source)),
                passes.stream()
                        .map(pass -> new CompileHost.DevicePass(
                                pass.platform(), pass.defines(), pass.command().args(arguments)))
                        .toList(),
                context.toolchain(),
                files,
                source,
                object);
    }

    /** The command that links such objects, without its inputs and its output. */
    public Command link() {
        Frontend first = passes.get(0);
        return context.tools()
                .command(Tool.CLANG)
                .args(
                        "--hip-link",
                        "-fgpu-rdc",
                        "-" + first.options().optimization(first.platform().target()))
                .args(offloading())
                .args(context.tools().llvmMajor() < 17 ? versionForTheLinker() : List.of())
                .path("--rocm-path=", context.toolchain().root())
                // Some builds of clang would otherwise take the system's HIP runtime first.
                .path("-L", runtimeFolder())
                // The object that holds the device code would make the stack executable.
                .args("-Xlinker", "-z", "-Xlinker", "noexecstack");
    }

    /** The folder of the toolchain's HIP runtime. */
    public Path runtimeFolder() {
        Path root = context.toolchain().root();
        return root.resolve(Files.exists(root.resolve("lib64/libamdhip64.so")) ? "lib64" : "lib");
    }

    /** Makes a library look for HIP's runtime where the toolchain was packed. Clang would name the folder that it is unpacked in. */
    List<String> runtimeOfPackedToolchain() {
        return context.roots()
                .mirror()
                .map(mirror -> List.of(
                        "-no-hip-rt",
                        "-fno-rtlib-add-rpath",
                        "-Xlinker",
                        "-rpath=/" + Roots.below(mirror.folder(), runtimeFolder()),
                        "-lamdhip64"))
                .orElse(List.of());
    }

    /** Before LLVM 17 the back end does not read the version from the bitcode, and the driver does not tell lld. */
    private List<String> versionForTheLinker() {
        return List.of("-Qunused-arguments", "-Xoffload-linker", Backend.versionForLld(version));
    }

    private List<String> offloading() {
        return Stream.concat(
                        passes.stream()
                                .map(pass -> "--offload-arch=" + pass.platform().target()),
                        Stream.of("-mcode-object-version=" + version))
                .toList();
    }
}
