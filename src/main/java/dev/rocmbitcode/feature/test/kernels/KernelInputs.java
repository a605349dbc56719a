package dev.rocmbitcode.feature.test.kernels;

import static java.util.stream.Collectors.groupingBy;

import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.feature.test.check.TestTargets;
import dev.rocmbitcode.llvm.toolchain.Toolchain;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
import dev.rocmbitcode.model.library.Language;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.model.library.Platform;
import dev.rocmbitcode.model.library.SourceSet;
import dev.rocmbitcode.pipeline.clang.Frontend;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.context.UpstreamBundles;
import dev.rocmbitcode.pipeline.hsaco.KernelLink;
import dev.rocmbitcode.pipeline.hsaco.Linkable;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings that test kernels are compiled with, and the libraries that they may be linked with.
 *
 * @param published in a module without libraries, these only give the targets and the settings
 * @param owner the library that they are written for, unless they are for the whole module
 */
public record KernelInputs(
        List<PublishedFile> published,
        boolean hasLibraries,
        UpstreamBundles dependencies,
        TestTargets gpus,
        Optional<Library> owner,
        Language language,
        Suite suite,
        OwnSettings own) {

    public KernelInputs with(OwnSettings other) {
        return new KernelInputs(published, hasLibraries, dependencies, gpus, owner, language, suite, other);
    }

    /** Groups sources by their language and by the library that they are written for, and passes each group to {@code plan}. */
    public static void forEachGroup(
            Pipeline pipeline,
            TestTargets gpus,
            List<TestSource> sources,
            Suite suite,
            BiConsumer<KernelInputs, List<TestSource>> plan) {
        sources.stream()
                .filter(source -> source.language() != Language.HIP
                        || pipeline.context().toolchain().hasHip())
                .collect(groupingBy(
                        source -> List.of(source.owner(pipeline.libraries()).map(Library::name), source.language()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(group -> plan.accept(
                        new KernelInputs(
                                pipeline.testedFiles(),
                                !pipeline.libraries().isEmpty(),
                                pipeline.context().dependencies(),
                                gpus,
                                group.get(0).owner(pipeline.libraries()),
                                group.get(0).language(),
                                suite,
                                OwnSettings.NONE),
                        group));
    }

    /** Each way in which these sources are built. */
    public List<KernelTarget> targets(Toolchain toolchain) {
        return KernelTarget.all(toolchain, published, gpus, this::tests);
    }

    /** How clang is called for some of these sources. */
    public Frontend frontend(Pipeline pipeline, List<TestSource> sources, Platform platform) {
        Frontend.Extras extras = new Frontend.Extras(List.of(), scope -> scope != Upstream.Scope.RUNTIME);
        return Frontend.all(pipeline.context(), asLibrary(sources, platform), platform, pipeline.files(), extras)
                .get(0);
    }

    public KernelLink.Settings linking(Frontend frontend, KernelTarget target) {
        return new KernelLink.Settings(
                linkables(target),
                owner.map(Library::name),
                frontend.command(/* linkDeviceLibraries= */ true),
                target.id(),
                frontend.options().waveSize(target.id()),
                frontend.platform().abi(),
                target.version());
    }

    /** Whether the library whose settings they get is compiled with debug information. */
    public boolean hasDebugInfo() {
        return published.stream().filter(file -> tests(file.library())).limit(1).anyMatch(PublishedFile::hasDebugInfo);
    }

    public boolean tests(Library library) {
        return owner.map(one -> one.name().equals(library.name())).orElse(true);
    }

    /** The kernels as a library of their own, so that they are compiled as any source is. */
    private Library asLibrary(List<TestSource> sources, Platform platform) {
        GpuTarget target = platform.target();
        List<Library> libraries =
                byPrecedence(published).map(PublishedFile::library).distinct().toList();
        // A library's defines and folders are those of the file that is tested, which may be for another target.
        Map<Library, GpuTarget> tested = new LinkedHashMap<>();
        gpus.files(published, target).stream()
                .filter(file -> tests(file.library()))
                .forEach(file -> tested.merge(
                        file.library(),
                        file.variant().target().covers(target)
                                ? target
                                : file.variant().target(),
                        (one, other) -> one.isAny() ? other : one));
        Map<String, Define> defines = new LinkedHashMap<>();
        tested.forEach((library, built) ->
                library.defines(built).forEach(define -> defines.putIfAbsent(define.name(), define)));
        own.defines().forEach(define -> defines.put(define.name(), define));
        List<Path> includeDirectories = Stream.concat(
                        own.includeDirectories().stream(),
                        libraries.stream()
                                .flatMap(library ->
                                        library.includeDirectories(tested.getOrDefault(library, target)).stream()))
                .toList();
        SourceSet set = new SourceSet(
                true,
                sources.get(0).directory(),
                sources.stream().map(TestSource::file).collect(Collectors.toSet()),
                Set.of(),
                List.copyOf(defines.values()),
                List.of(),
                includeDirectories,
                List.of(),
                Optional.empty(),
                List.of());
        Library first = tested.keySet().iterator().next();
        return new Library(
                owner.map(Library::name).orElse("test") + "." + suite
                        + (language == Language.HIP ? "" : "." + language.extension())
                        + (own.name().isEmpty() ? "" : "." + own.name()),
                List.of(),
                set,
                Map.of(),
                libraries.stream()
                        .flatMap(library -> library.publicHeaders().stream())
                        .toList(),
                libraries.stream()
                        .flatMap(library -> library.configuredHeaders().stream())
                        .toList(),
                first.optionsFor(language, platform).forKernels().plus(own.arguments()),
                first.consumerOptions(),
                first.api(),
                first.passes(),
                first.edits(),
                List.of(),
                Optional.empty());
    }

    /**
     * What a kernel may link: one file of each library, and the dependencies that the libraries have not linked. Linked
     * dependencies are left out, because the kernel would get a second copy of their variables.
     */
    public List<Linkable> linkables(KernelTarget target) {
        Map<String, Linkable> linkables = new LinkedHashMap<>();
        byPrecedence(target.files())
                .forEach(file -> linkables.put(file.library().name(), linkable(file, target.id(), true)));
        published.forEach(file -> linkables.putIfAbsent(file.library().name(), linkable(file, target.id(), false)));
        List<Linkable> all = new ArrayList<>(hasLibraries ? linkables.values() : List.of());
        for (UpstreamBundles.Match match : dependencies
                .only(scope -> !scope.isLinked() || !hasLibraries)
                .matches(new Platform(target.id(), target.version()))) {
            all.add(new Linkable(
                    match.upstream().bundle().id(),
                    dependencies.part(match),
                    match.file().waveSize(),
                    true));
        }
        return all;
    }

    private static Linkable linkable(PublishedFile file, GpuTarget id, boolean fits) {
        Library library = file.library();
        GpuTarget built = file.variant().target();
        // Whether a file without features works with another GPU's wave size is for the test to show.
        boolean anyWaves = !built.processor().equals(id.processor())
                && library.edits().attributes().contains("target-features");
        return new Linkable(
                library.name(), file.file(), anyWaves ? 0 : library.options().waveSize(built), fits);
    }

    private Stream<PublishedFile> byPrecedence(List<PublishedFile> files) {
        return files.stream().sorted(Comparator.comparing(file -> !tests(file.library())));
    }
}
