package dev.rocmbitcode.feature.test.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Action;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Scope;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.model.bundle.Structures;
import dev.rocmbitcode.pipeline.context.Context;
import dev.rocmbitcode.pipeline.context.LibraryFile;
import dev.rocmbitcode.pipeline.context.ModuleSymbols;
import dev.rocmbitcode.pipeline.context.Tools;
import dev.rocmbitcode.pipeline.plan.GraphExtension;
import dev.rocmbitcode.pipeline.plan.Pipeline;
import dev.rocmbitcode.pipeline.plan.SourceTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the {@link Structures} of a module's libraries.
 *
 * @param headers the module's public headers
 * @param headerNames the file names of those, and of its dependencies' headers
 */
public record RecordLayouts(
        Tools tools,
        List<Described> files,
        @Input List<Path> headers,
        SortedSet<String> headerNames,
        @Output Path layouts)
        implements Task {
    private static final Pattern DECLARED = Pattern.compile("\\b(?:struct|class|union)\\s+(\\w+)");

    /** A finished file, and its sources as compiled with debug information. */
    record Described(LibraryFile file, @Input List<Path> units) {}

    public static Path file(Pipeline pipeline) {
        return pipeline.context().roots().output().resolve(Structures.FILE_NAME);
    }

    public static GraphExtension plan(Pipeline pipeline) {
        Context context = pipeline.context();
        SourceTypes types = new SourceTypes(pipeline);
        Map<List<Object>, Described> files = new LinkedHashMap<>();
        pipeline.published()
                .forEach(file -> files.putIfAbsent(
                        List.of(file.library().name(), file.variant().target()),
                        new Described(file.asInput(), types.units(file))));
        SortedSet<String> names = new TreeSet<>();
        Stream.concat(
                        pipeline.headerNames().stream(),
                        context.upstreams().stream()
                                .flatMap(upstream -> upstream.bundle().manifest().headers().stream()))
                .forEach(header -> names.add(StructureReader.fileName(header)));
        RecordLayouts task = new RecordLayouts(
                context.tools(),
                List.copyOf(files.values()),
                pipeline.headerNames().stream()
                        .map(context.layout().include()::resolve)
                        .toList(),
                names,
                file(pipeline));
        Action action = Action.of("write " + Structures.FILE_NAME, task).is(Action.Trait.PUBLISHED, Action.Trait.QUIET);
        return new GraphExtension.Some(List.of(types.scope(), new Scope("layouts", List.of(action))), action.outputs());
    }

    @Override
    public void run(Job job) throws IOException {
        Set<String> declared = new HashSet<>();
        for (Path header : headers) {
            DECLARED.matcher(Files.readString(header, ISO_8859_1))
                    .results()
                    .forEach(match -> declared.add(match.group(1)));
        }
        List<Structures.Target> targets = new ArrayList<>();
        for (Described described : files) {
            targets.add(read(job, described, new StructureReader(headerNames, declared)));
        }
        Json.write(job.output(layouts), new Structures(Structures.FORMAT_VERSION, targets));
    }

    private Structures.Target read(Job job, Described described, StructureReader reader) throws IOException {
        Set<String> wanted = described.file.symbols().exports().keySet();
        Map<String, List<String>> exports = new TreeMap<>();
        List<Path> texts = new ArrayList<>();
        for (Path unit : described.units) {
            Path text = tools.disassemble(job, unit, "unit" + texts.size() + ".ll");
            texts.add(text);
            try (ModuleText module = ModuleText.open(text)) {
                for (Global global : module.globals()) {
                    // Another unit may have a static function of the same name.
                    if (global.hasBody()
                            && wanted.contains(global.name())
                            && !(global.linkage().isLocal() && exports.containsKey(global.name()))) {
                        Global value = requireNonNullElse(
                                module.find(Names.global(global.name() + ModuleSymbols.MANAGED)),
                                module.definition(global));
                        reader.read(module, value)
                                .or(() -> reader.read(module, global))
                                .ifPresent(places -> exports.put(global.name(), places));
                    }
                }
            }
        }
        // A definition may point to more structures that its own unit only declares.
        for (boolean found = true; found; ) {
            found = false;
            for (Path text : texts) {
                found |= reader.lacksDefinitions() && ModuleText.read(text, reader::complete);
            }
        }
        return new Structures.Target(
                described.file.library(), described.file.variant().target().toString(), exports, reader.structures());
    }
}
