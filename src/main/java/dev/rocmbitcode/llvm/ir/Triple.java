package dev.rocmbitcode.llvm.ir;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Target triples such as {@code amdgpu9.0a-amd-amdhsa}, in which LLVMs after 23 name the processor. */
final class Triple {
    private static final Pattern PROCESSOR = Pattern.compile("amdgpu(\\d+)\\.(\\d[\\da-f])(s?)");
    private static final Pattern FAMILY = Pattern.compile("amdgpu(\\d+(?:\\.\\d)?)");
    private static final Map<String, String> SYNONYMS = Map.of("9.5", "9.4", "10", "10.1");

    private Triple() {}

    /**
     * The processor or generic target that a triple names. An unknown spelling is returned as is, and matches no
     * target.
     */
    static Optional<String> processor(String triple) {
        String architecture = triple.replaceFirst("-.*", "");
        Matcher processor = PROCESSOR.matcher(architecture);
        if (processor.matches()) {
            return Optional.of("gfx" + processor.group(1) + processor.group(2)
                    + (processor.group(3).isEmpty() ? "" : "-strict"));
        }
        Matcher family = FAMILY.matcher(architecture);
        if (family.matches()) {
            String version = SYNONYMS.getOrDefault(family.group(1), family.group(1));
            return Optional.of("gfx" + version.replace('.', '-') + "-generic");
        }
        return Optional.of(architecture).filter(name -> name.matches("amdg(pu|cn).+"));
    }
}
