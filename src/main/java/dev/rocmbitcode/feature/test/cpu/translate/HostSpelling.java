package dev.rocmbitcode.feature.test.cpu.translate;

import static dev.rocmbitcode.llvm.ir.Syntax.NAME;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Respells device IR for the host: with one address space, without the GPU's attributes and metadata, and with names that
 * cannot clash with the host's own.
 *
 * @param dynamicShared the spellings of the {@code extern __shared__} arrays
 */
record HostSpelling(Set<String> dynamicShared) {

    private static final Pattern TOKEN = Pattern.compile("@" + NAME + "|%" + NAME + "|\"[^\"]*+\""
            + "|\\b(?:addrspacecast|ptrtoaddr)\\b"
            + "|,? addrspace\\(\\d+\\)| syncscope\\(\"[^\"]*+\"\\)|,? !" + NAME + " !\\d+| #\\d+|,? comdat\\b(?:\\(\\$"
            + NAME + "\\))?"
            + "| amdgpu_(?:kernel|gfx)\\b| (?:must|no)?tail(?= call )");

    /** The intrinsics that only the GPU's back end knows, or that mean something else to the host's. */
    private static final Pattern FOR_THE_RUNTIME =
            Pattern.compile("@llvm\\.(amdgcn\\.|r600\\.|(debug|ubsan)?trap|read\\w+counter|(read|write)_\\w*register"
                    + "|(get|set|reset)\\.(rounding|fp)|fptrunc\\.round|experimental\\.constrained|canonicalize).*");

    String of(String text) {
        return TOKEN.matcher(text).replaceAll(token -> Matcher.quoteReplacement(respelled(token.group())));
    }

    /** Local names and strings stay. The tokens that are not named here are the GPU's own, and are dropped. */
    private String respelled(String token) {
        if (token.startsWith("@")) {
            return global(token);
        }
        return switch (token) {
            case "addrspacecast" -> "bitcast";
            case "ptrtoaddr" -> "ptrtoint";
            default -> token.startsWith("%") || token.startsWith("\"") ? token : "";
        };
    }

    String global(String spelling) {
        if (dynamicShared.contains(spelling)) {
            return "@rocm_cpu_dynamic_shared";
        }
        if (isHostIntrinsic(spelling)) {
            // The GPU always fuses a multiplication and an addition where it may.
            return spelling.replaceAll("(?<=\\.|\\.v\\d{1,3})p\\d+\\b", "p0").replace("@llvm.fmuladd.", "@llvm.fma.");
        }
        return spelling.replaceFirst("@\"?", "$0device.");
    }

    static boolean isHostIntrinsic(String spelling) {
        return spelling.startsWith("@llvm.") && !isForTheRuntime(spelling);
    }

    static boolean isForTheRuntime(String spelling) {
        return FOR_THE_RUNTIME.matcher(spelling).matches();
    }
}
