package dev.rocmbitcode.pipeline.symbols;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.pipeline.clang.headers.CommandLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which undefined symbols belong to the device libraries.
 *
 * @param openClHeader clang's header of OpenCL's built-in functions, if the library has OpenCL sources
 */
public record DeviceLibraryNames(@Input Optional<Path> openClHeader) {
    private static final Pattern OPENCL_SUPPORT = Pattern.compile(
            "printf|__(printf_alloc|to_(global|local|private)|translate_sampler_initializer|\\w*_pipe(_\\w+)?|enqueue_kernel_\\w+|get_kernel_\\w+)");
    private static final Pattern DECLARED = Pattern.compile("(\\w+)\\s*\\(");

    static DeviceLibraryNames of(Library library, Platform platform) {
        Path resources = Path.of(library.options().invocation(platform).last("-resource-dir"));
        return new DeviceLibraryNames(
                library.languages().contains(Language.OPENCL)
                        ? Optional.of(resources.resolve("include/" + CommandLine.OPENCL_FUNCTIONS))
                        : Optional.empty());
    }

    /** Whether a symbol is one of the constants through which the consumer says which GPU and which math it wants. */
    public static boolean isControl(String name) {
        return name.startsWith("__oclc_");
    }

    Set<String> among(List<String> names) throws IOException {
        Set<String> builtIn = new HashSet<>();
        if (openClHeader.isPresent() && !names.isEmpty()) {
            DECLARED.matcher(Files.readString(openClHeader.get(), ISO_8859_1))
                    .results()
                    .forEach(match -> builtIn.add(match.group(1)));
        }
        return names.stream()
                .filter(name -> Exports.isDeviceLibraries(name)
                        || name.equals("__atomic_work_item_fence")
                        || (openClHeader.isPresent()
                                && OPENCL_SUPPORT.matcher(name).matches())
                        || builtIn.contains(overloaded(name)))
                .collect(toSet());
    }

    /** The name of an overloaded function at file scope, which its symbol holds after its length; or else nothing. */
    private static String overloaded(String symbol) {
        Matcher length = Pattern.compile("_Z(\\d{1,3})").matcher(symbol);
        return length.lookingAt()
                ? symbol.substring(
                        length.end(), Math.min(symbol.length(), length.end() + Integer.parseInt(length.group(1))))
                : "";
    }
}
