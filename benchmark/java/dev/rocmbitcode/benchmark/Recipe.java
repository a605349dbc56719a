package dev.rocmbitcode.benchmark;

import java.util.List;

/** One way to turn sources into a library, as the plugin's configuration and as the flags of the CMake build. */
record Recipe(String configuration, String compileFlags, String optFlags, String cmakeTemplate) {
    Recipe(String configuration, String compileFlags, String optFlags) {
        this(configuration, compileFlags, optFlags, "CMakeLists.txt.in");
    }

    /** As AMD's device libraries are built: OpenCL with the header of all its functions, optimized for each unit and only stripped after the link. */
    static Recipe deviceLibrary() {
        List<String> flags = List.of("-cl-std=CL2.0", "-cl-no-stdinc", "-Xclang", "-finclude-default-header");
        return new Recipe(
                "<language>opencl</language><deviceLibraries>external</deviceLibraries><exportLinkage>linkonce_odr</exportLinkage>"
                        + "<compilerArguments><arg>" + String.join("</arg><arg>", flags) + "</arg></compilerArguments>",
                String.join(" ", flags),
                "-passes=strip",
                "opencl/CMakeLists.txt.in");
    }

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
