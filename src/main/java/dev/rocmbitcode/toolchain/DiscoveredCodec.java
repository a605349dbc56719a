package dev.rocmbitcode.toolchain;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the outcome of a search into named fields, and back. A JSON mapper would slow an unchanged build down. */
final class DiscoveredCodec {
    private static final String COMPANION = "companion ";

    private final Map<String, String> fields;

    private DiscoveredCodec(Map<String, String> fields) {
        this.fields = fields;
    }

    static Map<String, String> encode(Discovered discovered) {
        return new DiscoveredCodec(new HashMap<>()).write(discovered);
    }

    static Discovered decode(Map<String, String> fields) {
        return new DiscoveredCodec(fields).read();
    }

    private Map<String, String> write(Discovered discovered) {
        Toolchain toolchain = discovered.toolchain();
        put("root", toolchain.root());
        put("origin", toolchain.origin());
        put("rocmVersion", toolchain.rocmVersion());
        put("hipVersion", toolchain.hipVersion());
        put("producer", toolchain.producer());
        toolchain
                .programs()
                .forEach((tool, program) ->
                        putAll(tool.name(), List.of(program.path(), program.version(), program.origin())));
        toolchain.companions().forEach((name, path) -> put(COMPANION + name, path));
        put("deviceLibraries", toolchain.deviceLibraries());
        putAll("systemIncludes", toolchain.systemIncludes());
        putAll("processors", toolchain.processors());
        putAll("compilerProcessors", toolchain.compilerProcessors());
        putAll("codeObjectVersions", toolchain.codeObjectVersions());
        put("defaultCodeObjectVersion", toolchain.defaultCodeObjectVersion());
        put("versionFlag", toolchain.versionFlag());
        put("fingerprint", toolchain.fingerprint());
        putAll("passedOver", discovered.passedOver());
        putAll("surprises", discovered.surprises());
        return fields;
    }

    private Discovered read() {
        Toolchain toolchain = new Toolchain(
                Path.of(get("root")),
                get("origin"),
                get("rocmVersion"),
                get("hipVersion"),
                get("producer"),
                programs(),
                companions(),
                Path.of(get("deviceLibraries")),
                getAll("systemIncludes").stream().map(Path::of).toList(),
                getAll("processors"),
                getAll("compilerProcessors"),
                getAll("codeObjectVersions").stream().map(Integer::valueOf).toList(),
                Integer.parseInt(get("defaultCodeObjectVersion")),
                get("versionFlag"),
                get("fingerprint"));
        return new Discovered(toolchain, getAll("passedOver"), getAll("surprises"));
    }

    private Map<Tool, Program> programs() {
        Map<Tool, Program> programs = new EnumMap<>(Tool.class);
        for (Tool tool : Tool.values()) {
            List<String> parts = getAll(tool.name());
            if (!parts.isEmpty()) {
                programs.put(tool, new Program(Path.of(parts.get(0)), parts.get(1), parts.get(2)));
            }
        }
        return programs;
    }

    private Map<String, Path> companions() {
        Map<String, Path> companions = new TreeMap<>();
        for (Map.Entry<String, String> field : fields.entrySet()) {
            if (field.getKey().startsWith(COMPANION)) {
                companions.put(field.getKey().substring(COMPANION.length()), Path.of(field.getValue()));
            }
        }
        return companions;
    }

    private void put(String name, Object value) {
        fields.put(name, value.toString());
    }

    private void putAll(String name, Collection<?> values) {
        int index = 0;
        for (Object value : values) {
            put(name + index++, value);
        }
    }

    private String get(String name) {
        return requireNonNull(fields.get(name));
    }

    private List<String> getAll(String name) {
        List<String> values = new ArrayList<>();
        while (fields.containsKey(name + values.size())) {
            values.add(get(name + values.size()));
        }
        return values;
    }
}
