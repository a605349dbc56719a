package dev.rocmbitcode.llvm.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One node of {@code !llvm.module.flags}.
 *
 * @param node its number, such as {@code !3}
 * @param value as IR spells it, such as {@code i32 500}
 */
public record ModuleFlag(String node, int behavior, String key, String value) {
    /** The named metadata that lists the flags. */
    public static final String LIST = "llvm.module.flags";

    /** The flag that holds the code object version, as new and old LLVMs name it. */
    static final Set<String> CODE_OBJECT_VERSION = Set.of("amdhsa_code_object_version", "amdgpu_code_object_version");

    private static final Pattern NODE = Pattern.compile("(!\\d+) = (?:distinct )?!\\{i32 (\\d+), !(\"[^\"]*\"), (.*)}");

    static @Nullable ModuleFlag parse(String line) {
        Matcher node = NODE.matcher(line);
        return node.matches()
                ? new ModuleFlag(
                        node.group(1), Integer.parseInt(node.group(2)), Syntax.unquote(node.group(3)), node.group(4))
                : null;
    }

    /**
     * Whether this flag has LLVM's Require behavior: its value is a node that names another flag and a value for it.
     */
    boolean isRequirement() {
        return behavior == 3;
    }

    /** The text of a module that holds nothing but a code object version, under the given key. */
    public static String versionModule(String key, int version) {
        return "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"" + key + "\", i32 " + version * 100 + "}\n";
    }

    /** Copies a module without the flags that have the given nodes. */
    public static void remove(Set<String> nodes, Path source, Path target) throws IOException {
        Lines.edit(
                source,
                target,
                line -> line.startsWith("!" + LIST + " = ") ? NamedMetadata.without(line, nodes) : line);
    }
}
