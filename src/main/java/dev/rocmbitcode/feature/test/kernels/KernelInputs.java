package dev.rocmbitcode.feature.test.kernels;

import static java.util.stream.Collectors.groupingBy;

import dev.rocmbitcode.feature.test.check.Suite;
import dev.rocmbitcode.model.bundle.Upstream;
import dev.rocmbitcode.model.library.CompileOptions;
import dev.rocmbitcode.model.library.Define;
import dev.rocmbitcode.model.library.GpuTarget;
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
 * @param owner the library that they are written for, unless they are for the whole module
 */
public record KernelInputs(
        List<PublishedFile> published, UpstreamBundles dependencies, Optional<Library> owner, Suite suite) {

    /** Groups sources by the library that they are written for, and passes each group to {@code plan}. */
    public static void forEachGroup(
            Pipeline pipeline, List<TestSource> sources, Suite suite, BiConsumer<KernelInputs, List<TestSource>> plan) {
        sources.stream()
                .collect(groupingBy(
                        source -> source.owner(pipeline.libraries()), LinkedHashMap::new, Collectors.toList()))
                .forEach((owner, group) -> plan.accept(
                        new KernelInputs(
                                pipeline.published(), pipeline.context().dependencies(), owner, suite),
                        group));
    }

    /** How clang is called for some of these sources. */
    public Frontend frontend(Pipeline pipeline, List<TestSource> sources, Platform platform) {
        return new Frontend(
                pipeline.context(),
                asLibrary(sources, platform.target()),
                platform,
                pipeline.files(),
                new Frontend.Extras(List.of(), scope -> scope != Upstream.Scope.RUNTIME));
    }

    public KernelLink.Settings linking(Frontend frontend, KernelTarget target) {
        return new KernelLink.Settings(
                linkables(target),
                owner.map(Library::name),
                frontend.command(),
                frontend.library().options().waveSize(target.id()),
                frontend.platform().abi(),
                target.version());
    }

    public boolean tests(Library library) {
        return owner.map(one -> one.name().equals(library.name())).orElse(true);
    }

    /** The kernels as a library of their own, so that they are compiled as any source is. */
    private Library asLibrary(List<TestSource> sources, GpuTarget target) {
        List<Library> libraries =
                byPrecedence(published).map(PublishedFile::library).distinct().toList();
        List<Library> tested = libraries.stream()
                .filter(library -> tests(library)
                        && library.variants().stream()
                                .anyMatch(variant -> variant.target().covers(target)))
                .toList();
        Map<String, Define> defines = new LinkedHashMap<>();
        tested.forEach(
                library -> library.defines(target).forEach(define -> defines.putIfAbsent(define.name(), define)));
        List<Path> includeDirectories = libraries.stream()
                .flatMap(library -> library.includeDirectories(target).stream())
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
                List.of());
        Library first = tested.get(0);
        CompileOptions options = first.options();
        return new Library(
                owner.map(Library::name).orElse("test") + "." + suite,
                List.of(),
                set,
                List.of(),
                libraries.stream()
                        .flatMap(library -> library.publicHeaders().stream())
                        .toList(),
                libraries.stream()
                        .flatMap(library -> library.configuredHeaders().stream())
                        .toList(),
                new CompileOptions(
                        options.standard(),
                        options.arguments(),
                        options.invocations(),
                        true,
                        options.precompile(),
                        options.split()),
                first.api(),
                first.passes(),
                first.edits(),
                Optional.empty());
    }

    /**
     * What a kernel may link: one file of each library, and the dependencies that the libraries have not linked. Linked
     * dependencies are left out, because the kernel would get a second copy of their variables.
     */
    public List<Linkable> linkables(KernelTarget target) {
        Map<String, Linkable> linkables = new LinkedHashMap<>();
        byPrecedence(target.files())
                .forEach(file -> linkables.put(file.library().name(), linkable(file, true)));
        published.forEach(file -> linkables.putIfAbsent(file.library().name(), linkable(file, false)));
        List<Linkable> all = new ArrayList<>(linkables.values());
        for (UpstreamBundles.Match match :
                dependencies.only(scope -> !scope.isLinked()).matches(new Platform(target.id(), target.version()))) {
            all.add(new Linkable(
                    match.upstream().bundle().id(),
                    dependencies.part(match),
                    match.file().waveSize(),
                    true));
        }
        return all;
    }

    private static Linkable linkable(PublishedFile file, boolean fits) {
        Library library = file.library();
        return new Linkable(
                library.name(),
                file.file(),
                library.options().waveSize(file.variant().target()),
                fits);
    }

    private Stream<PublishedFile> byPrecedence(List<PublishedFile> files) {
        return files.stream().sorted(Comparator.comparing(file -> !tests(file.library())));
    }
}
