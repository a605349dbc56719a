package dev.rocmbitcode.feature.triton;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.base.error.BuildException;
import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.base.io.Resources;
import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.llvm.ir.bitcode.Producer;
import dev.rocmbitcode.model.library.Library;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.PublishedFile;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.plan.SourceTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Plans the Python packages in two steps. This extension finds the exports' types. {@link #packages} can be asked once it
 * has run, and the names of their files depend on what it found.
 */
public final class Bindings implements GraphExtension {
    private static final String PROJECT_FILE = "pyproject.toml";

    private final Pipeline pipeline;
    private final Context context;
    private final SourceTypes types;
    private final List<Action> actions = new ArrayList<>();
    private final Map<PublishedFile, Path> descriptions = new LinkedHashMap<>();
    private final Map<String, SortedMap<String, String>> refused = new HashMap<>();

    public Bindings(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.context = pipeline.context();
        this.types = new SourceTypes(pipeline);
        for (Library library : pipeline.libraries()) {
            SortedMap<String, String> reasons = new TreeMap<>();
            Map<String, PublishedFile> chosen = new LinkedHashMap<>();
            for (PublishedFile file : pipeline.published(library)) {
                String target = file.variant().target().toString();
                Triton.objection(file)
                        .ifPresentOrElse(
                                reason -> reasons.putIfAbsent(target, reason), () -> chosen.putIfAbsent(target, file));
            }
            reasons.keySet().removeAll(chosen.keySet());
            refused.put(library.name(), reasons);
            chosen.values().forEach(this::describe);
        }
        if (descriptions.isEmpty()) {
            throw new BuildException("No file suits Triton, so there is nothing to write bindings for.\n"
                    + String.join("\n", warnings()));
        }
    }

    private void describe(PublishedFile file) {
        Path description =
                context.layout().object(file.library(), file.variant().platform(), "triton.json");
        actions.add(Action.of(
                "read the types of " + file.variant().fileName(),
                new DescribeExports(context.tools(), file.asInput(), types.units(file), description)));
        descriptions.put(file, description);
    }

    public static Path folder(Path output) {
        return output.resolve("python");
    }

    public static boolean haveBeenWritten(Path output) {
        return Files.exists(folder(output).resolve(PROJECT_FILE));
    }

    @Override
    public List<Scope> scopes() {
        return List.of(types.scope(), new Scope("binding-types", actions));
    }

    @Override
    public List<Path> wanted() {
        return List.copyOf(descriptions.values());
    }

    /** What the bindings leave out, or what Triton may refuse. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        pipeline.libraries()
                .forEach(library -> warnings.addAll(
                        requireNonNull(refused.get(library.name())).values()));
        String llvm = context.toolchain().llvmVersion();
        if (Producer.isNewer(llvm, Triton.LLVM_VERSION)) {
            warnings.add("The bitcode is from LLVM " + llvm + ", and Triton " + Triton.VERSION + " has the earlier "
                    + Triton.LLVM_VERSION
                    + ", which may fail to parse it. Use a later Triton, or choose an older ROCm with -Drocm.path.");
        }
        return warnings;
    }

    public List<PythonPackage> packages() throws IOException {
        Map<String, PythonPackage> packages = new LinkedHashMap<>();
        for (Library library : pipeline.libraries()) {
            List<PythonPackage.Member> members = new ArrayList<>();
            for (Map.Entry<PublishedFile, Path> entry : descriptions.entrySet()) {
                PublishedFile file = entry.getKey();
                if (file.library().name().equals(library.name())) {
                    members.add(new PythonPackage.Member(
                            file.variant(), file.file(), Json.read(entry.getValue(), TritonExports.class)));
                }
            }
            PythonPackage own = new PythonPackage(library.name(), members, requireNonNull(refused.get(library.name())));
            PythonPackage other = members.isEmpty() ? null : packages.put(own.name(), own);
            if (other != null) {
                throw new BuildException("The libraries '" + other.library() + "' and '" + library.name()
                        + "' would both get the Python package " + own.name()
                        + ". Give them names that differ in more than punctuation.");
            }
        }
        return List.copyOf(packages.values());
    }

    /** What {@link #writing} plans: the files of the Python project, and its wheel. */
    public record Written(Scope project, Action wheel) implements GraphExtension {
        @Override
        public List<Scope> scopes() {
            return List.of(project, new Scope("wheel", List.of(wheel)));
        }

        public Path wheelFile() {
            return wheel.outputs().get(0);
        }
    }

    /** Writes packages as one project that pip can install, and as a wheel. */
    public Written writing(List<PythonPackage> packages, String module, String version) throws IOException {
        String project = module.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "") + "-triton";
        Path folder = folder(context.roots().output());
        List<Action> files = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (PythonPackage each : packages) {
            PythonPackage.Content content = each.content();
            Path root = folder.resolve(each.name());
            names.addAll(content.copies().keySet());
            content.texts().forEach((name, text) -> files.add(Action.write("write " + name, text, root.resolve(name))));
            content.copies()
                    .forEach((name, file) -> files.add(Action.copy("write " + name, file, root.resolve(name))
                            .is(Action.Trait.PUBLISHED)));
        }
        SortedMap<String, Path> entries = new TreeMap<>();
        files.forEach(file -> entries.put(
                Roots.below(folder, file.outputs().get(0)), file.outputs().get(0)));
        files.add(Action.write(
                "write " + PROJECT_FILE,
                Resources.text(Bindings.class, "pyproject.toml.template")
                        .formatted(
                                project,
                                Python.version(version),
                                packages.stream()
                                        .map(each -> Python.string(each.name()))
                                        .collect(joining(", ")),
                                Sha256.of(names).substring(0, 16)),
                folder.resolve(PROJECT_FILE)));
        return new Written(
                new Scope("bindings", files),
                WriteWheel.action(
                        project,
                        Python.version(version),
                        entries,
                        context.roots().output().resolve("dist")));
    }
}
