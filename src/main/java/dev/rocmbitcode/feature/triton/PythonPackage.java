package dev.rocmbitcode.feature.triton;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.model.library.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The Python package of one library.
 *
 * @param refused for each target that has no file in it, the reason
 */
public record PythonPackage(String library, List<Member> members, SortedMap<String, String> refused) {
    private static final List<String> SUPPORT = List.of("_library.py", "_types.py", "_variables.py");

    /** One finished file, and what can be called in it. */
    public record Member(Variant variant, Path file, TritonExports exports) {}

    /**
     * The files of a package, by their paths in it.
     *
     * @param copies the bitcode
     */
    public record Content(SortedMap<String, String> texts, SortedMap<String, Path> copies) {}

    public String name() {
        return Python.identifier(library + "_triton", Set.of());
    }

    public Content content() throws IOException {
        SortedMap<String, String> texts = new TreeMap<>(Map.of("__init__.py", functions(), "py.typed", ""));
        SUPPORT.forEach(file -> texts.put(file, Resources.text(PythonPackage.class, file)));
        String exports = exports();
        String code = texts.toString();

        // Triton's cache knows a library only by its path, and knows nothing of this package's code.
        SortedMap<String, Path> copies = new TreeMap<>();
        StringBuilder files = new StringBuilder();
        for (Member member : members) {
            String digest = Sha256.of(List.of(Sha256.of(member.file()), exports, code));
            String name = "bitcode/" + member.variant().stem() + "-" + digest.substring(0, 16) + ".bc";
            copies.put(name, member.file());
            files.append("        " + Python.string(member.variant().target().toString()) + ": " + Python.string(name)
                    + ",\n");
        }
        texts.put(
                "_exports.py",
                Resources.text(PythonPackage.class, "_exports.py.template")
                        .formatted(
                                Python.string(name()),
                                files,
                                entries(refused),
                                exports,
                                entries(uncallable()),
                                entries(contested()),
                                variables(),
                                entries(hostVariables())));
        return new Content(texts, copies);
    }

    /** Why Triton cannot call each of some exports, by its name in the library. */
    public SortedMap<String, String> uncallable() {
        SortedMap<String, String> reasons = new TreeMap<>();
        all().filter(export -> !export.isCallable())
                .forEach(export -> reasons.putIfAbsent(export.declaration(), export.obstacle()));
        return reasons;
    }

    /** For each Python name that functions other than overloads would share, a message that gives their own names. */
    public SortedMap<String, String> contested() {
        return names().contested();
    }

    /** The exports that Triton can call, by the name of their Python function. C++ overloads share one. */
    public SortedMap<String, List<TritonExport>> callable() {
        return all().filter(TritonExport::isCallable)
                .distinct()
                .collect(groupingBy(names()::function, TreeMap::new, Collectors.toList()));
    }

    private Stream<TritonExport> all() {
        return members.stream().flatMap(member -> member.exports().all().stream());
    }

    private PythonNames names() {
        return new PythonNames(all().toList());
    }

    private static String entries(Map<String, String> map) {
        return map.entrySet().stream()
                .map(entry ->
                        "        " + Python.string(entry.getKey()) + ": " + Python.string(entry.getValue()) + ",\n")
                .collect(joining());
    }

    private String variables() {
        return members.stream()
                .flatMap(member -> member.exports().variables().stream())
                .distinct()
                .sorted()
                .map(name -> "        " + Python.string(name) + ",\n")
                .collect(joining());
    }

    private SortedMap<String, String> hostVariables() {
        SortedMap<String, String> names = new TreeMap<>();
        members.forEach(member -> names.putAll(member.exports().hostVariables()));
        return names;
    }

    private String exports() {
        Map<TritonExport, List<String>> targets = new LinkedHashMap<>();
        for (Member member : members) {
            member.exports()
                    .all()
                    .forEach(export -> targets.computeIfAbsent(export, key -> new ArrayList<>())
                            .add(Python.string(member.variant().target().toString())));
        }
        PythonNames functions = names();
        StringBuilder text = new StringBuilder();
        targets.forEach((export, where) -> {
            List<String> names = PythonNames.parameters(export);
            String parameters = IntStream.range(0, names.size())
                    .mapToObj(i -> Python.string(names.get(i)) + ": "
                            + export.parameters().get(i).type())
                    .collect(joining(", "));
            text.append(Stream.of(
                            "function=" + Python.string(functions.function(export)),
                            "symbol=" + Python.string(export.symbol()),
                            "callee=" + Python.string(export.callee()),
                            "declaration=" + Python.string(export.declaration()),
                            "targets=[" + String.join(", ", where) + "]",
                            export.isCallable()
                                    ? "parameters={" + parameters + "}"
                                    : "obstacle=" + Python.string(export.obstacle()),
                            "result=" + export.result())
                    .collect(joining(",\n            ", "        Export(\n            ", ",\n        ),\n")));
        });
        return text.toString();
    }

    private String functions() {
        StringBuilder text = new StringBuilder(Resources.text(PythonPackage.class, "__init__.py.template")
                .replace("@LIBRARY@", Python.escape(library))
                .replace("@PACKAGE@", name()));
        callable().forEach((name, overloads) -> text.append(definition(name, overloads)));
        return text.toString();
    }

    private static String definition(String name, List<TritonExport> overloads) {
        List<List<String>> lists =
                overloads.stream().map(PythonNames::parameters).distinct().toList();
        boolean named = lists.size() == 1;
        long empty = overloads.stream()
                .filter(export -> export.result().equals("None"))
                .count();
        return "\n\n@_builtin\ndef %s(%s, _semantic: _Any = None) -> %s:\n    \"\"\"%s\"\"\"\n    %s_LIBRARY.call(%s, [%s], _semantic)\n"
                .formatted(
                        name,
                        named
                                ? lists.get(0).stream()
                                                .map(each -> each + ": _Value, ")
                                                .collect(joining()) + "*"
                                : "*arguments: _Value",
                        empty == 0 ? "_tl.tensor" : empty == overloads.size() ? "None" : "_tl.tensor | None",
                        overloads.stream()
                                .map(export -> Python.escape(export.declaration()))
                                .distinct()
                                .collect(joining("\n    ")),
                        empty == overloads.size() ? "" : "return ",
                        Python.string(name),
                        named ? String.join(", ", lists.get(0)) : "*arguments");
    }
}
