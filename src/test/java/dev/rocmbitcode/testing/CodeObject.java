package dev.rocmbitcode.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HSACO that a consumer has made from a kernel and a library, with version 5 of the ABI. */
public record CodeObject(Llvm llvm, Path file) {

    /** Compiles the kernel to bitcode, joins the two with llvm-link, and takes that through the back end. */
    public static CodeObject byLlvmLink(Llvm llvm, String target, Path kernel, List<Path> libraries, Path include) {
        Path folder = scratch(libraries.get(0));
        llvm.run(
                folder,
                "clang++",
                llvm.hip(target),
                "-mcode-object-version=5",
                "-I" + include,
                "-O3",
                "-fgpu-rdc",
                "-emit-llvm",
                "-c",
                kernel,
                "-o",
                "kernel.bc");
        llvm.run(folder, "llvm-link", "kernel.bc", "--only-needed", "--internalize", libraries, "-o", "linked.bc");
        llvm.run(
                folder,
                "clang++",
                "--target=amdgcn-amd-amdhsa",
                "-mcpu=" + target,
                "-mcode-object-version=5",
                "-nogpulib",
                "-O3",
                "-mllvm",
                "-amdgpu-internalize-symbols",
                "-c",
                "linked.bc",
                "-o",
                "kernel.o");
        llvm.run(folder, "ld.lld", "-shared", "kernel.o", "-o", "kernel.hsaco");
        return new CodeObject(llvm, folder.resolve("kernel.hsaco"));
    }

    /** Has clang link the library as it links its own device libraries. */
    public static CodeObject byBuiltinBitcode(Llvm llvm, String target, Path kernel, Path library, Path include) {
        Path folder = scratch(library);
        llvm.run(
                folder,
                "clang++",
                llvm.hip(target),
                "-mcode-object-version=5",
                "-I" + include,
                "-O3",
                "-Xclang",
                "-mlink-builtin-bitcode",
                "-Xclang",
                library,
                kernel,
                "-o",
                "kernel.hsaco");
        // The new offload driver bundles a code object even when it is told not to.
        return Programs.run(folder, "head", "-c4", "kernel.hsaco").endsWith("ELF")
                ? new CodeObject(llvm, folder.resolve("kernel.hsaco"))
                : inBundle(llvm, folder, "kernel.hsaco", target);
    }

    /** Takes one target's code object out of a program or a shared library. */
    public static CodeObject inProgram(Llvm llvm, Path program, String target) {
        Path folder = program.getParent();
        llvm.run(folder, "llvm-objcopy", "--dump-section=.hip_fatbin=fatbin", program, "copy");
        return inBundle(llvm, folder, "fatbin", target);
    }

    private static CodeObject inBundle(Llvm llvm, Path folder, String bundle, String target) {
        // The new offload driver leaves the v4 out of a bundle's ID.
        String id = llvm.run(folder, "clang-offload-bundler", "-list", "-type=o", "-input=" + bundle)
                .lines()
                .filter(line -> line.endsWith("-" + target))
                .findFirst()
                .orElseThrow();
        llvm.run(
                folder,
                "clang-offload-bundler",
                "-unbundle",
                "-type=o",
                "-input=" + bundle,
                "-targets=" + id,
                "-output=" + target + ".hsaco");
        return new CodeObject(llvm, folder.resolve(target + ".hsaco"));
    }

    private static Path scratch(Path library) {
        try {
            return Files.createTempDirectory(library.getParent().getParent().getParent(), "consumer");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> undefinedSymbols() {
        return read("llvm-nm", "--undefined-only", "-j")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    public String symbols() {
        return read("llvm-nm", "--defined-only", "-j");
    }

    /** The kernels' metadata, as YAML. */
    public String notes() {
        return read("llvm-readelf", "--notes");
    }

    /** What each kernel takes of registers and scratch memory, and how many functions there are, by a name for each figure. */
    public Map<String, Long> costs() {
        Map<String, Long> costs = new TreeMap<>();
        for (String kernel : notes().split("\n  - \\.", -1)) {
            Matcher name = Pattern.compile("\\.symbol: +(\\S+)\\.kd").matcher(kernel);
            if (name.find()) {
                Pattern.compile("\\.([sv]gpr_count|private_segment_fixed_size|uses_dynamic_stack): +(\\w+)")
                        .matcher(kernel)
                        .results()
                        .forEach(figure -> costs.put(
                                name.group(1) + " " + figure.group(1),
                                Long.valueOf(
                                        figure.group(2).replace("true", "1").replace("false", "0"))));
            }
        }
        costs.put(
                "functions",
                read("llvm-readelf", "--symbols", "--wide")
                        .lines()
                        .filter(line -> line.contains(" FUNC "))
                        .map(line -> line.strip().split(" +", -1)[1])
                        .distinct()
                        .count());
        return costs;
    }

    public String assembly(String kernel) {
        return read("llvm-objdump", "--disassemble-symbols=" + kernel);
    }

    /** How often a kernel, which must call nothing, moves values between lanes. A reduction over 64 lanes does so once more than one over 32. */
    public long shuffles(String kernel) {
        assertThat(assembly(kernel)).doesNotContain("s_swappc");
        return assembly(kernel)
                .lines()
                .filter(line -> line.contains("ds_bpermute"))
                .count();
    }

    /** Asserts that it is complete, that the kernel calls nothing, and that it reads the block's size as version 5 does. */
    public void assertInlinedInto(String kernel) {
        assertThat(undefinedSymbols()).isEmpty();
        assertThat(assembly(kernel)).contains("s_endpgm").doesNotContain("s_swappc");
        assertThat(notes()).contains("hidden_group_size_x");
    }

    private String read(String tool, String... arguments) {
        return llvm.run(file.getParent(), tool, List.of(arguments), file);
    }
}
