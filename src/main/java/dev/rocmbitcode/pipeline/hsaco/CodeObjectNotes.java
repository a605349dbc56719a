package dev.rocmbitcode.pipeline.hsaco;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.model.library.GpuTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The metadata of a code object (HSACO), which the runtime relies on when it loads one.
 *
 * @param targetId the target ID in {@code amdhsa.target}
 * @param kernels the scalar metadata of each kernel, by key
 */
public record CodeObjectNotes(String targetId, int version, List<Map<String, String>> kernels) {
    private static final Pattern TARGET = Pattern.compile("amdhsa\\.target: +'?.*?-amdhsa-[^-]*-([^']+)'?");
    private static final Pattern ABI = Pattern.compile(" *ABI Version: +(\\d+)");
    private static final Pattern KERNEL_ENTRY = Pattern.compile("  ([- ]) \\.(\\w+): *(?:!str )?'?(.*?)'?");

    /** Reads the output of {@code llvm-readelf --file-header --notes}. */
    public static CodeObjectNotes parse(List<String> lines) {
        String targetId = "no target";
        int version = 0;
        List<Map<String, String>> kernels = new ArrayList<>();
        for (String line : lines) {
            Matcher parts = TARGET.matcher(line);
            if (parts.matches()) {
                targetId = parts.group(1);
            } else if (parts.usePattern(ABI).matches()) {
                // ABI version 0 in the ELF header means code object version 2.
                version = Integer.parseInt(parts.group(1)) + 2;
            } else if (parts.usePattern(KERNEL_ENTRY).matches()) {
                if (parts.group(1).equals("-")) {
                    kernels.add(new HashMap<>());
                }
                kernels.get(kernels.size() - 1).put(parts.group(2), parts.group(3));
            }
        }
        return new CodeObjectNotes(targetId, version, kernels);
    }

    /** Fails unless it holds a kernel, and is for exactly this target ID and version. */
    public void require(GpuTarget target, int wantedVersion) {
        if (kernels.isEmpty()) {
            throw new BuildException(
                    "It defines no kernel. Add a __global__, __kernel or amdgpu_kernel function, or make the file a header.");
        }
        if (!targetId.equals(target.toString())) {
            throw new BuildException(
                    "The code object is for " + targetId + ", not " + target + ". HIP refuses one whose"
                            + " target does not match the GPU, with error 209. Remove the <compilerArguments> or <replacements>"
                            + " that set target features, or list " + targetId + " in <gpuTargets>.");
        }
        if (version != wantedVersion) {
            throw new BuildException(
                    "The code object has version " + version + ", not the " + wantedVersion + " that"
                            + " the library is to serve. Remove the <compilerArguments> or <replacements> that set the version.");
        }
    }

    public List<String> kernelNames() {
        return kernels.stream().map(CodeObjectNotes::name).toList();
    }

    public List<Usage> usages(UnaryOperator<String> demangler) {
        return kernels.stream()
                .map(kernel -> new Usage(
                        name(kernel),
                        demangler.apply(name(kernel)),
                        true,
                        0,
                        number(kernel, "vgpr_count"),
                        number(kernel, "sgpr_count"),
                        number(kernel, "private_segment_fixed_size"),
                        number(kernel, "group_segment_fixed_size"),
                        Boolean.parseBoolean(kernel.get("uses_dynamic_stack"))))
                .toList();
    }

    private static String name(Map<String, String> kernel) {
        return kernel.getOrDefault("name", "");
    }

    private static int number(Map<String, String> kernel, String key) {
        String text = kernel.getOrDefault(key, "");
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : Usage.UNKNOWN;
    }
}
