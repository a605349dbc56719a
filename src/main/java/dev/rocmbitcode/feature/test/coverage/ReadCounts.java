package dev.rocmbitcode.feature.test.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rocmbitcode.base.io.Json;
import dev.rocmbitcode.engine.Input;
import dev.rocmbitcode.engine.Job;
import dev.rocmbitcode.engine.Output;
import dev.rocmbitcode.engine.Task;
import dev.rocmbitcode.llvm.ir.edit.CoverageCounters;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Operand;
import dev.rocmbitcode.pipeline.context.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.codehaus.plexus.util.StringUtils;

/**
 * Joins what the runs on one GPU have counted with clang's mappings of the source.
 *
 * @param units of the libraries and the programs. That of a program which did not compile is empty
 * @param runs the files that the runtime's coverage.cpp has written
 * @param result gets the {@link Counts}, as JSON
 */
record ReadCounts(
        Tools tools,
        @Input List<Path> units,
        @Input List<Path> runs,
        @Output Path result) implements Task {
    @Override
    public void run(Job job) throws IOException {
        Map<Long, List<Long>> counters = counters();
        Set<Long> known = new HashSet<>();
        SortedMap<String, FileCounts> files = new TreeMap<>();
        for (Path unit : units) {
            if (Files.size(unit) > 0) {
                try (ModuleText module = ModuleText.open(tools.disassemble(job, unit, "unit.ll"))) {
                    read(module, counters, known, files);
                }
            }
        }
        Json.write(job.output(result), new Counts(files));
    }

    private Map<Long, List<Long>> counters() throws IOException {
        Map<Long, List<Long>> counters = new HashMap<>();
        for (Path run : runs) {
            for (String line : Files.readAllLines(run, ISO_8859_1)) {
                List<String> fields = List.of(StringUtils.split(line, "\t"));
                counters.merge(
                        Long.valueOf(fields.get(0)),
                        fields.stream().skip(1).map(Long::valueOf).toList(),
                        (one, other) -> IntStream.range(0, one.size())
                                .mapToObj(i -> one.get(i) + other.get(i))
                                .toList());
            }
        }
        return counters;
    }

    private static void read(
            ModuleText module, Map<Long, List<Long>> counters, Set<Long> known, Map<String, FileCounts> files)
            throws IOException {
        Global table = module.find("@__llvm_coverage_mapping");
        if (table == null) {
            return;
        }
        List<String> paths = Mapping.files(
                bytes(module.elements(module.initializer(table).value()).get(1)));
        Map<Long, String> names = new HashMap<>();
        for (Global global : module.globals()) {
            if (global.name().startsWith(CoverageCounters.NAME)) {
                byte[] name = bytes(module.initializer(global));
                names.put(CoverageCounters.hash(name), new String(name, UTF_8));
            }
        }
        for (Global global : module.globals()) {
            if (global.name().startsWith("__covrec_")) {
                List<Operand> fields =
                        module.elements(module.initializer(global).value());
                long name = Long.parseLong(fields.get(0).value().text());
                long key = CoverageCounters.key(
                        name, Long.parseLong(fields.get(2).value().text()));
                if (known.add(key)) {
                    Mapping mapping = new Mapping(bytes(fields.get(4)), paths);
                    FileCounts counts = mapping.count(
                            names.getOrDefault(name, global.name()), counters.getOrDefault(key, List.of()));
                    files.merge(
                            Path.of(mapping.file()).normalize().toString(),
                            FileCounts.empty().plus(counts),
                            FileCounts::plus);
                }
            }
        }
    }

    private static byte[] bytes(Operand text) {
        return Names.bytes(text.value().text());
    }
}
