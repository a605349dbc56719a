package dev.rocmbitcode.pipeline.host;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans, for each library, the object through which host code names its variables and kernels. Only a link asks for it. */
public final class HostSymbols {
    private final Context context;
    private final List<Action> actions = new ArrayList<>();

    public HostSymbols(Context context) {
        this.context = context;
    }

    /** Plans one library's object, given its own front ends and files. */
    public void plan(Library library, List<Frontend> frontends, List<PublishedFile> files) {
        // The host's side of a source is the same for every GPU, so the first platform that has the source serves.
        Map<Path, CompileStubs> stubs = new LinkedHashMap<>();
        for (Frontend frontend : frontends) {
            if (frontend.options().language() != Language.HIP) {
                continue;
            }
            Path symbolsFile = files.stream()
                    .filter(file -> file.variant().platform().equals(frontend.platform()))
                    .findFirst()
                    .orElseThrow()
                    .symbolsFile();
            for (Path source : frontend.sources().values()) {
                stubs.computeIfAbsent(source, first -> CompileStubs.of(context, frontend, source, symbolsFile));
            }
        }
        stubs.values().forEach(task -> actions.add(task.action()));
        actions.add(new RegisterSymbols(
                        context.tools(),
                        library.name(),
                        files.stream().map(PublishedFile::rewritten).distinct().toList(),
                        stubs.values().stream().map(CompileStubs::stubs).toList(),
                        of(library))
                .action());
    }

    /** A library's object. It is an empty file if the library has nothing for the host. */
    public Path of(Library library) {
        return context.layout().hostObject(library, "symbols.o");
    }

    public Scope scope() {
        return new Scope("host-symbols", actions);
    }
}
