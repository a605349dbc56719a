package dev.rocmbitcode.llvm.ir.edit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.ir.Symbol;
import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.text.Global;
import dev.rocmbitcode.llvm.ir.text.Header;
import dev.rocmbitcode.llvm.ir.text.Metadata;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.LeftOut;
import dev.rocmbitcode.testing.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Real code from each LLVM is parsed whole, has the same symbols as its bitcode, and is the same module when written again. */
class RoundTripTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EachLlvm
    void theDeviceLibraries(Llvm llvm) throws IOException {
        Path libraries = llvm.deviceLibraries();
        llvm.run(
                folder,
                "llvm-link",
                "--suppress-warnings",
                libraries.resolve("ocml.bc"),
                libraries.resolve("ockl.bc"),
                libraries.resolve("hip.bc"),
                "-o",
                "plain.bc");
        // They come with no debug information, so LLVM makes some up.
        llvm.run(folder, "opt", "-passes=debugify", "plain.bc", "-o", "debug.bc");

        assertSurvives(llvm, "plain.bc");
        assertSurvives(llvm, "debug.bc");
    }

    @ParameterizedTest
    @EachLlvm
    void rocPrim(Llvm llvm) throws IOException {
        // Debian's LLVM 15 toolchain has no rocPRIM, and borrows another's.
        Path include = Llvm.any().root().resolve("include");
        LeftOut.unless(Files.exists(include.resolve("rocprim")), "needs rocPRIM");
        Path source = Path.of("src/test/resources/ir/rocprim.hip").toAbsolutePath();
        llvm.run(
                folder,
                "clang++",
                llvm.hip("gfx90a"),
                "-std=c++17",
                "-idirafter",
                include,
                "-w",
                "-g",
                "-O2",
                "-Xclang",
                "-disable-llvm-passes",
                "-fgpu-rdc",
                "-emit-llvm",
                "-c",
                source,
                "-o",
                "unoptimized.bc");
        llvm.run(folder, "opt", "-O2", "unoptimized.bc", "-o", "debug.bc");
        llvm.run(folder, "opt", "-strip-debug", "unoptimized.bc", "-o", "plain.bc");

        assertSurvives(llvm, "unoptimized.bc");
        assertSurvives(llvm, "debug.bc");
        assertSurvives(llvm, "plain.bc");
    }

    private void assertSurvives(Llvm llvm, String bitcode) throws IOException {
        llvm.run(folder, "llvm-dis", bitcode, "-o", "read.ll");
        try (ModuleText module = ModuleText.open(folder.resolve("read.ll"))) {
            Map<String, Symbol> named = module.symbols();
            named.keySet().removeIf(name -> name.matches("\\d+"));
            assertThat(sorted(named))
                    .hasSizeGreaterThan(5)
                    .isEqualTo(sorted(SymbolTable.read(folder.resolve(bitcode))));
            Files.writeString(folder.resolve("written.ll"), fromParsedParts(module));
            copy(module);
        }
        String original = canonical(llvm, "read.ll");
        assertThat(canonical(llvm, "written.ll").lines())
                .containsExactlyElementsOf(original.lines().toList());
        assertThat(withoutRenamedParts(canonical(llvm, "copied.ll")).lines())
                .containsExactlyElementsOf(withoutRenamedParts(original).lines().toList());
    }

    private static List<Symbol> sorted(Map<String, Symbol> symbols) {
        return List.copyOf(new TreeMap<>(symbols).values());
    }

    /** The module, printed from what the reader has parsed. */
    private static String fromParsedParts(ModuleText module) {
        StringBuilder text = new StringBuilder();
        Stream.of(module.preamble(), module.assemblyLines(), module.types().values())
                .flatMap(Collection::stream)
                .forEach(line -> text.append(line + "\n"));
        module.globals().stream()
                .flatMap(global -> global.comdat().stream())
                .distinct()
                .forEach(name -> text.append(module.comdat(name) + "\n"));
        for (Global global : module.globals()) {
            Header header = module.header(global);
            text.append(header.front())
                    .append(global.symbol().isFunction() ? "" : module.value(global))
                    .append(header.back());
            if (global.symbol().isFunction() && global.hasBody()) {
                module.blocks(global).forEach((label, block) -> {
                    text.append(label + ":\n");
                    block.forEach(instruction -> text.append(instruction.text() + "\n"));
                });
                text.append("}\n");
            }
        }
        module.groups().forEach((number, attributes) -> text.append(ModuleWriter.groupLine(number, attributes)));
        module.namedMetadata().forEach((name, nodes) -> text.append(ModuleWriter.metadataLine(name, nodes) + "\n"));
        long nodes = module.source()
                .text(0, module.source().whole().end())
                .lines()
                .filter(line -> line.matches("!\\d.*"))
                .count();
        for (int number = 0; number < nodes; number++) {
            Metadata node = module.node(number);
            String fields =
                    node.fields().stream().map(field -> field.text().text()).collect(joining(", "));
            text.append("!" + number + " = " + (node.isDistinct() ? "distinct !" : "!") + node.kind()
                    + (node.kind().isEmpty() ? "{" + fields + "}" : "(" + fields + ")") + "\n");
        }
        return text.toString();
    }

    /** Copies each global as pruning and splitting do, which numbers all else anew. */
    private void copy(ModuleText module) throws IOException {
        try (ModuleWriter out = new ModuleWriter(module, folder.resolve("copied.ll"))) {
            ModuleWriter.Origin origin = out.from(module, new ModuleWriter.Naming() {
                @Override
                public String global(String spelling, Renaming.Use use) {
                    return spelling;
                }

                @Override
                public String ifWritten(String spelling) {
                    return spelling;
                }
            });
            module.globals().forEach(global -> origin.global(module.header(global)));
            for (String name : module.namedMetadata().keySet()) {
                out.namedMetadata(name, origin.nodes(module.nodesOf(name)));
            }
            out.finish();
        }
    }

    private String canonical(Llvm llvm, String text) {
        return llvm.run(folder, "opt", "-S", "-disable-verify", text, "-o", "-")
                .replaceFirst("; ModuleID.*", "")
                .replaceAll(" *; preds = .*", "");
    }

    /** The writer gives structures suffixes of its own and drops !srcloc, which shifts the numbers of nodes. */
    private static String withoutRenamedParts(String text) {
        return text.replaceAll("(%\"?(?:struct|class|union)\\.[^\"\\n]*?)(?:\\.\\d+)+\\b", "$1")
                .replaceAll(", !srcloc !\\d+|(?m)^!\\d+ = !\\{i64 \\d+(, i64 \\d+)*}\\n", "")
                .replaceAll("!\\d+", "!N");
    }
}
