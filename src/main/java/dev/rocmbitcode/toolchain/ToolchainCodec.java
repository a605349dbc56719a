package dev.rocmbitcode.toolchain;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A toolchain as a flat list of fields. Reflection would cost more time than an unchanged build has. */
final class ToolchainCodec {
    private ToolchainCodec() {}

    static List<String> encode(Toolchain toolchain) {
        List<String> fields = new ArrayList<>();
        for (Program program : new TreeMap<>(toolchain.programs()).values()) {
            fields.addAll(List.of(program.path().toString(), program.version(), program.origin()));
        }
        fields.addAll(List.of(
                lines(toolchain.companions().keySet()),
                lines(toolchain.companions().values()),
                toolchain.root().toString(),
                toolchain.origin(),
                toolchain.rocmVersion(),
                toolchain.hipVersion(),
                toolchain.producer(),
                toolchain.deviceLibraries().toString(),
                lines(toolchain.systemIncludes()),
                lines(toolchain.processors()),
                lines(toolchain.codeObjectVersions()),
                String.valueOf(toolchain.defaultCodeObjectVersion()),
                toolchain.versionFlag(),
                toolchain.fingerprint()));
        return fields;
    }

    static Toolchain decode(List<String> fields) {
        Iterator<String> in = fields.iterator();
        Map<Tool, Program> programs = new EnumMap<>(Tool.class);
        for (Tool tool : Tool.values()) {
            programs.put(tool, new Program(Path.of(in.next()), in.next(), in.next()));
        }
        Map<String, Path> companions = new TreeMap<>();
        Iterator<String> names = in.next().lines().iterator();
        in.next().lines().forEach(path -> companions.put(names.next(), Path.of(path)));
        return new Toolchain(
                Path.of(in.next()),
                in.next(),
                in.next(),
                in.next(),
                in.next(),
                programs,
                companions,
                Path.of(in.next()),
                in.next().lines().map(Path::of).toList(),
                in.next().lines().toList(),
                in.next().lines().map(Integer::valueOf).toList(),
                Integer.parseInt(in.next()),
                in.next(),
                in.next());
    }

    private static String lines(Collection<?> values) {
        return values.stream().map(Object::toString).collect(joining("\n"));
    }
}
