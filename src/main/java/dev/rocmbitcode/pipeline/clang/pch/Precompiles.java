package dev.rocmbitcode.pipeline.clang.pch;

import static java.util.Objects.requireNonNull;

import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.clang.headers.SourceFiles;
import dev.rocmbitcode.pipeline.context.Context;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plans the precompiled headers of one front end, each once. */
public final class Precompiles {
    private final Context context;
    private final Frontend frontend;
    private final SourceFiles files;
    private final List<Path> headerCopies;
    private final Map<String, Action> helpers = new HashMap<>();
    private final Map<String, PrecompiledHeader> planned = new HashMap<>();
    private final List<Action> headerActions = new ArrayList<>();

    public Precompiles(Context context, Frontend frontend, SourceFiles files, List<Path> headerCopies) {
        this.context = context;
        this.frontend = frontend;
        this.files = files;
        this.headerCopies = headerCopies;
    }

    /** The precompiled headers planned for each source that would compile faster with some. */
    public Map<Path, SharedHeaders> forSources() {
        // A launcher cannot cache a compile that uses a precompiled header.
        boolean allowed = frontend.options().precompile()
                && context.launcher().isEmpty()
                && frontend.inputs().doubt().isEmpty()
                && Frontend.canHide(context.roots().project());
        Map<Path, SharedHeaders> shared = new HashMap<>();
        if (allowed) {
            PrefixChoice.of(
                            frontend.options().language(),
                            frontend.sources().values(),
                            frontend.expectedSearchPath(),
                            frontend.commandLine(),
                            files)
                    .forEach((source, prefixes) -> shared.put(source, new SharedHeaders(layers(prefixes), prefixes)));
        }
        return shared;
    }

    /** A precompiled header of the system headers that a file starts with. */
    public PrecompiledHeader systemHeadersOf(Path file) {
        return layer(
                HeaderPrefix.systemText(
                        frontend.options().language(),
                        file,
                        frontend.expectedSearchPath(),
                        frontend.commandLine(),
                        files),
                Optional.empty(),
                true);
    }

    private PrecompiledHeader layers(List<HeaderPrefix> prefixes) {
        Optional<PrecompiledHeader> top = Optional.empty();
        int length = 0;
        for (HeaderPrefix prefix : prefixes) {
            top = Optional.of(layer(prefix.textAfter(length), top, prefix.isSystem()));
            length = prefix.length();
        }
        return top.orElseThrow();
    }

    private PrecompiledHeader layer(String includes, Optional<PrecompiledHeader> below, boolean system) {
        return planned.computeIfAbsent((below.isEmpty() ? "" : below.get().name()) + "\n" + includes, key -> {
            String name = "prefix-" + Sha256.of(List.of(key + frontend.group())).substring(0, 12);
            PrecompiledHeader header = new PrecompiledHeader(
                    name,
                    context.layout().object(frontend.library(), frontend.platform(), "pch/" + name + ".h"),
                    below);
            headerActions.add(Action.write("write " + name + ".h", includes, header.text()));
            helpers.put(
                    name,
                    Action.of(
                                    "precompile " + shown(includes) + " " + frontend.platform(),
                                    Precompile.of(context.roots(), frontend, header, system))
                            .after(headerCopies)
                            .is(Action.Trait.UNCACHED));
            return header;
        });
    }

    private String shown(String includes) {
        List<String> names = includes.lines()
                .map(line -> line.substring(line.indexOf('<') + 1, line.length() - 1))
                .toList();
        return names.isEmpty()
                ? (frontend.options().language() == Language.HIP ? "HIP's" : "the") + " built-in headers"
                : names.get(0) + (names.size() > 1 ? " +" + (names.size() - 1) : "");
    }

    /**
     * Makes an action wait for the staged headers, and builds its precompiled header first if the action must run.
     */
    public Action prepare(Action action, Optional<PrecompiledHeader> header) {
        for (PrecompiledHeader layer :
                header.isEmpty() ? List.<PrecompiledHeader>of() : header.get().layers()) {
            action.helpedBy(requireNonNull(helpers.get(layer.name())));
        }
        return action.after(headerCopies);
    }

    /**
     * The actions that write the generated headers. The precompile actions are attached as helpers by {@link #prepare}.
     */
    public List<Action> headerActions() {
        return headerActions;
    }
}
