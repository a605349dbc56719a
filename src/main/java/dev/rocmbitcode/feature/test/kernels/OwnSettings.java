package dev.rocmbitcode.feature.test.kernels;

import dev.rocmbitcode.model.library.Define;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What some test sources are compiled with besides their libraries' settings.
 *
 * @param name tells their objects from those of the other tests, if it is not empty
 */
public record OwnSettings(String name, List<Define> defines, List<Path> includeDirectories, List<String> arguments) {
    public static final OwnSettings NONE = new OwnSettings("", List.of(), List.of(), List.of());

    public OwnSettings plus(List<String> more) {
        return new OwnSettings(
                name,
                defines,
                includeDirectories,
                Stream.concat(arguments.stream(), more.stream()).toList());
    }
}
