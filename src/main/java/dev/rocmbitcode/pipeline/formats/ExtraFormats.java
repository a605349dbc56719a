package dev.rocmbitcode.pipeline.formats;

import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.model.library.CodeObjectVersion;
import dev.rocmbitcode.model.library.ExtraFormat;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LoadableFile;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Plans the files in {@code formats/} for one library, from its finished files and the module's code objects. */
public record ExtraFormats(
        Context context, Library library, List<PublishedFile> files, Collection<LoadableFile> codeObjects) {
    public List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        List<CodeObjectVersion> versions =
                files.stream().map(file -> file.variant().version()).distinct().toList();
        for (ExtraFormat format : library.formats()) {
            switch (format) {
                case OFFLOAD_BUNDLE -> versions.forEach(version -> actions.add(bundle(version)));
                case FATBIN -> versions.forEach(version -> actions.add(fatbin(version)));
                case C_SOURCE -> actions.add(source());
            }
        }
        actions.forEach(action -> action.is(Action.Trait.PUBLISHED));
        return actions;
    }

    private Action bundle(CodeObjectVersion version) {
        SortedMap<String, Path> members = new TreeMap<>();
        files.stream()
                .filter(file -> file.variant().version() == version
                        && library.broadestTargets().contains(file.variant().target()))
                .forEach(file -> members.putIfAbsent(file.variant().target().toString(), file.file()));
        return OffloadBundle.ofBitcode(context.tools(), members, file(version, ".bc"));
    }

    private Action fatbin(CodeObjectVersion version) {
        List<LoadableFile> all =
                loadable().filter(object -> object.version() == version).toList();
        List<GpuTarget> ids = all.stream().map(LoadableFile::id).toList();
        SortedMap<String, Path> members = new TreeMap<>();
        // A bundle cannot hold a processor both with and without features, and the one without runs on both.
        all.stream()
                .filter(object -> !object.id().isCoveredByAnother(ids))
                .forEach(object -> members.put(object.id().toString(), object.file()));
        return OffloadBundle.ofCodeObjects(context.tools(), members, file(version, ".hipfb"));
    }

    private Action source() {
        List<CArrays.Entry> entries = new ArrayList<>();
        files.forEach(
                file -> entries.add(new CArrays.Entry(file.variant().target().toString(), file.file())));
        loadable().forEach(object -> entries.add(new CArrays.Entry(object.id().toString(), object.file())));
        Path source = context.layout().format(library.name() + "_bitcode.c");
        return Action.of(
                        "write " + source.getFileName(),
                        new CArrays(
                                library.name(), entries, source, source.resolveSibling(library.name() + "_bitcode.h")))
                .is(Action.Trait.UNCACHED);
    }

    private Stream<LoadableFile> loadable() {
        return codeObjects.stream().filter(object -> object.library().name().equals(library.name()));
    }

    private Path file(CodeObjectVersion version, String extension) {
        return context.layout()
                .format(library.name() + (version == CodeObjectVersion.NONE ? "" : "_co" + version) + extension);
    }
}
