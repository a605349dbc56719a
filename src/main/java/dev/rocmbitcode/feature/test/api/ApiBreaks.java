package dev.rocmbitcode.feature.test.api;

import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.feature.test.check.Verdict;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects the changes that would break a release's users, each once with the files that have it. */
final class ApiBreaks {
    private final Tools tools;
    private final Job job;
    private final Map<String, List<String>> files = new TreeMap<>();

    ApiBreaks(Tools tools, Job job) {
        this.tools = tools;
        this.job = job;
    }

    void removedLibrary(String name) {
        files.put("The library " + name + " was removed", List.of());
    }

    /** Compares signatures by symbol. Added symbols are not breaking changes. */
    void compare(String file, Map<String, String> before, Map<String, String> now) throws IOException {
        List<String> broken = before.keySet().stream()
                .filter(name -> !Objects.equals(before.get(name), now.get(name)))
                .toList();
        if (broken.isEmpty()) {
            return;
        }
        List<String> added = now.keySet().stream()
                .filter(name -> !before.containsKey(name))
                .sorted()
                .toList();
        Demangler demangler = new Demangler(
                tools, job, Stream.concat(broken.stream(), added.stream()).toList());
        // A C++ function whose parameters change gets another symbol.
        Map<String, String> overloads = new HashMap<>();
        added.stream()
                .map(demangler::apply)
                .forEach(shown -> overloads.putIfAbsent(SymbolPattern.qualifiedName(shown), shown));
        for (String name : broken) {
            String shown = demangler.apply(name);
            String overload = overloads.get(SymbolPattern.qualifiedName(shown));
            String change = now.containsKey(name)
                    ? "changed from " + before.get(name) + " to " + now.get(name)
                    : overload == null ? "was removed" : "changed to '" + overload + "'";
            files.computeIfAbsent("'" + shown + "' " + change, key -> new ArrayList<>())
                    .add(file);
        }
    }

    Verdict verdict() {
        if (files.isEmpty()) {
            return Verdict.passed(List.of());
        }
        StringBuilder message = new StringBuilder("The API is not compatible with its baseline:");
        files.forEach((change, names) ->
                message.append("\n  ").append(change).append(names.isEmpty() ? "" : " in " + String.join(", ", names)));
        return Verdict.failed(message + "\nRestore each one, or move <apiBaseline> on if the break is meant.");
    }
}
