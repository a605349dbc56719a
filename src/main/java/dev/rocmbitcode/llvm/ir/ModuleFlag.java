package dev.rocmbitcode.llvm.ir;

import java.util.Collection;
import java.util.Optional;

/**
 * One node of {@code !llvm.module.flags}.
 *
 * @param node its number
 * @param value such as {@code 500} or {@code true}; empty if it is a string or a node
 * @param required for a flag with LLVM's Require behavior, the key of the flag that it requires
 */
public record ModuleFlag(int node, String key, Optional<String> value, Optional<String> required) {
    /** The named metadata that lists the flags. */
    public static final String LIST = "llvm.module.flags";

    /** Whether it holds the code object version, under the name of a new or an old LLVM. */
    public boolean isVersion() {
        return key.equals("amdhsa_code_object_version") || key.equals("amdgpu_code_object_version");
    }

    /**
     * Whether a module with only the given symbols can be linked more widely without this flag. With no version flag, one
     * module serves every version. And clang marks each translation unit with its kind of printf, used or not, while LLVM
     * refuses to link two kinds.
     */
    public boolean isNeedlessFor(Collection<String> names) {
        return isVersion()
                || (key.equals("amdgpu_printf_kind") && names.stream().noneMatch(ModuleFlag::prints));
    }

    private static boolean prints(String name) {
        return name.startsWith("__ockl_printf_begin") || name.startsWith("__printf_alloc") || name.equals("printf");
    }

    /** The node of the flag for a code object version, under the given key. */
    public static String versionNode(String key, int version) {
        return "!{i32 1, !\"" + key + "\", i32 " + version * 100 + "}";
    }

    /** The text of a module that holds nothing but a code object version, under the given key. */
    public static String versionModule(String key, int version) {
        return "!" + LIST + " = !{!0}\n!0 = " + versionNode(key, version) + "\n";
    }
}
