package dev.rocmbitcode.feature.test.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.model.bundle.Structures;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.SymbolPattern;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.symbols.Demangler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Collects what has changed for a release's users, each change once with the files that have it. */
public final class ApiChanges {
    private static final int MOST_USERS = 5;

    private final Tools tools;
    private final Job job;
    private final List<String> removedLibraries = new ArrayList<>();
    private final Map<Export, Set<String>> exports = new TreeMap<>(Comparator.comparing(Export::toString));
    private final Map<LayoutChange, Reach> layouts = new LinkedHashMap<>();
    private final SortedSet<String> newTargets = new TreeSet<>();
    private final SortedSet<String> withoutLayouts = new TreeSet<>();

    /** An export with its IR type on each side, or with the C++ name of the overload that has taken its place. A side that lacks it has nothing. */
    public record Export(String name, String before, String after) {
        @Override
        public String toString() {
            return "'" + name + "' "
                    + (before.isEmpty()
                            ? "was added, as " + after
                            : after.isEmpty()
                                    ? "was removed"
                                    : before.equals(name)
                                            ? "changed to '" + after + "'"
                                            : "changed from " + before + " to " + after);
        }
    }

    /** The exports that lead to a structure, and the files in which it has changed. */
    public record Reach(SortedSet<String> exports, Set<String> files) {
        /** The first few exports. */
        public String users(UnaryOperator<String> quote) {
            return exports.stream().limit(MOST_USERS).map(quote).collect(joining(", "))
                    + (exports.size() > MOST_USERS ? " and " + (exports.size() - MOST_USERS) + " more" : "");
        }
    }

    public ApiChanges(Tools tools, Job job) {
        this.tools = tools;
        this.job = job;
    }

    /** Compares a module's files with a release. {@code layoutsFile} has their {@link Structures}, if the release has its own. */
    public void compare(Baseline earlier, List<LibraryFile> published, Optional<Path> layoutsFile) throws IOException {
        earlier.libraries().stream()
                .filter(name ->
                        published.stream().noneMatch(file -> file.library().equals(name)))
                .forEach(removedLibraries::add);
        Optional<Structures> structures = layoutsFile.isPresent()
                ? Optional.of(Json.read(layoutsFile.get(), Structures.class))
                : Optional.empty();
        for (LibraryFile file : published) {
            GpuTarget target = file.variant().target();
            Map<String, String> before = earlier.exports(file.library(), target);
            Map<String, String> now = file.symbols().exports();
            compare(file.variant().fileName(), before, now);
            Optional<Structures.Target> old = earlier.layouts().flatMap(all -> all.of(file.library(), target));
            Optional<Structures.Target> fresh = structures.flatMap(all -> all.of(file.library(), target));
            if (old.isPresent() && fresh.isPresent()) {
                compareLayouts(
                        file.variant().fileName(),
                        before.keySet().stream().filter(now::containsKey).toList(),
                        old.get(),
                        fresh.get());
            } else if (fresh.isPresent() && !before.isEmpty()) {
                newTargets.add(target.toString());
            }
        }
    }

    /** Compares signatures by symbol. */
    void compare(String file, Map<String, String> before, Map<String, String> now) throws IOException {
        List<String> broken = before.keySet().stream()
                .filter(name -> !Objects.equals(before.get(name), now.get(name)))
                .toList();
        SortedSet<String> added = new TreeSet<>(now.keySet());
        added.removeAll(before.keySet());
        Demangler demangler = new Demangler(
                tools, job, Stream.concat(broken.stream(), added.stream()).toList());

        // A C++ function whose parameters change gets another symbol.
        Map<String, Deque<String>> overloads = new HashMap<>();
        added.forEach(name -> overloads
                .computeIfAbsent(SymbolPattern.qualifiedName(demangler.apply(name)), key -> new ArrayDeque<>())
                .add(name));
        for (String name : broken) {
            String shown = demangler.apply(name);
            String overload = now.containsKey(name)
                    ? null
                    : overloads
                            .getOrDefault(SymbolPattern.qualifiedName(shown), new ArrayDeque<>())
                            .poll();
            if (overload == null) {
                add(new Export(shown, requireNonNull(before.get(name)), now.getOrDefault(name, "")), file);
            } else {
                added.remove(overload);
                add(new Export(shown, shown, demangler.apply(overload)), file);
            }
        }
        added.forEach(name -> add(new Export(demangler.apply(name), "", requireNonNull(now.get(name))), file));
    }

    private void add(Export change, String file) {
        exports.computeIfAbsent(change, key -> new LinkedHashSet<>()).add(file);
    }

    private void compareLayouts(String file, List<String> symbols, Structures.Target before, Structures.Target after)
            throws IOException {
        List<String> unknown = symbols.stream()
                .filter(symbol -> !before.exports().containsKey(symbol)
                        || !after.exports().containsKey(symbol))
                .toList();
        Map<String, List<LayoutChange>> changed = new LinkedHashMap<>();
        symbols.forEach(symbol -> changed.put(symbol, List.copyOf(LayoutChange.of(symbol, before, after))));
        changed.values().removeIf(List::isEmpty);
        Demangler demangler = new Demangler(
                tools,
                job,
                Stream.concat(unknown.stream(), changed.keySet().stream()).toList());
        unknown.forEach(symbol -> withoutLayouts.add(demangler.apply(symbol)));
        for (Map.Entry<String, List<LayoutChange>> export : changed.entrySet()) {
            for (LayoutChange change : export.getValue()) {
                Reach reach = layouts.computeIfAbsent(change, key -> new Reach(new TreeSet<>(), new LinkedHashSet<>()));
                reach.exports.add(demangler.apply(export.getKey()));
                reach.files.add(file);
            }
        }
    }

    public List<String> removedLibraries() {
        return removedLibraries;
    }

    /** Each with the names of its files. */
    public Map<Export, Set<String>> exports() {
        return exports;
    }

    public Map<LayoutChange, Reach> layouts() {
        return layouts;
    }

    /** A sentence for each reason why layouts that the baseline has were not compared. */
    public List<String> leftOut(UnaryOperator<String> quote) {
        List<String> reasons = new ArrayList<>();
        if (!newTargets.isEmpty()) {
            reasons.add("The layouts on " + newTargets.stream().map(quote).collect(joining(", "))
                    + ": the baseline has no such GPU.");
        }
        if (!withoutLayouts.isEmpty()) {
            reasons.add("The layouts of exports that have no debug information, as with a prebuilt file: "
                    + new Reach(withoutLayouts, Set.of()).users(quote) + ".");
        }
        return reasons;
    }

    /** A sentence for each change that may break a user, which an added export does not. */
    public List<String> breaks() {
        List<String> breaks = new ArrayList<>();
        removedLibraries.forEach(name -> breaks.add("The library " + name + " was removed"));
        exports.forEach((change, files) -> {
            if (!change.before.isEmpty()) {
                breaks.add(change + " in " + String.join(", ", files));
            }
        });
        layouts.forEach((change, reach) -> breaks.add("The layout of '" + change.structure() + "' changed in "
                + String.join(", ", reach.files) + ", for " + reach.users(name -> "'" + name + "'") + ":"
                + change.differences().stream()
                        .map(difference -> "\n    " + difference)
                        .collect(joining())));
        return breaks;
    }
}
