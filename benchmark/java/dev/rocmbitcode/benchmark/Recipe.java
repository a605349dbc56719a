package dev.rocmbitcode.benchmark;

import java.util.List;

/** One way to turn sources into a library, as the plugin's configuration and as the flags of the CMake build. */
record Recipe(String configuration, String compileFlags, String optFlags) {
    /** Optimizes each unit, links, keeps the symbols that match a glob and optimizes again. */
    static Recipe exporting(String glob) {
        return new Recipe(
                "<exports><export>" + glob + "</export></exports>",
                "-O3",
                "\"-passes=internalize,globaldce,default<O3>\" \"-internalize-public-api-list=" + glob + "\"");
    }

    /** As rocSHMEM builds: only the front end for each unit, and one optimization that keeps every definition. */
    static Recipe optimizingOnce(List<String> includeDirectories) {
        StringBuilder elements = new StringBuilder();
        StringBuilder flags = new StringBuilder("-O3 -Xclang -disable-llvm-passes");
        for (String directory : includeDirectories) {
            elements.append("<directory>").append(directory).append("</directory>");
            flags.append(" \"-I${PROJECT_SOURCE_DIR}/").append(directory).append('"');
        }
        return new Recipe("<includeDirectories>" + elements + "</includeDirectories>", flags.toString(), "-O3");
    }

    /** Sends unoptimized IR through the plugin's rewriter, which the CMake build has no counterpart of. */
    static Recipe rewriting() {
        return new Recipe(
                "<optimization>0</optimization><keepText>true</keepText><stripAttributes>target-cpu</stripAttributes>",
                "-O0",
                "-O0");
    }
}
