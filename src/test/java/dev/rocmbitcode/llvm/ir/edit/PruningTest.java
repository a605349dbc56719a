package dev.rocmbitcode.llvm.ir.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocmbitcode.llvm.ir.bitcode.SymbolTable;
import dev.rocmbitcode.llvm.ir.text.Clause;
import dev.rocmbitcode.llvm.ir.text.ModuleText;
import dev.rocmbitcode.testing.EachLlvm;
import dev.rocmbitcode.testing.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Pruning leaves the symbols that opt's internalize and globaldce leave. */
class PruningTest {
    private static final List<String> LINKAGES =
            List.of("", "", "internal ", "weak ", "weak_odr ", "linkonce_odr hidden ", "linkonce ");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EachLlvm
    void randomModulesAreLeftAsOptLeavesThem(Llvm llvm) throws IOException {
        Random random = new Random(llvm.major());
        for (int round = 0; round < 4; round++) {
            Files.writeString(folder.resolve("written.ll"), module(random, 150));
            llvm.run(folder, "opt", "-S", "written.ll", "-o", "whole.ll");
            Set<String> visible = random.ints(15, 0, 150).mapToObj(i -> "g" + i).collect(Collectors.toSet());

            prune(visible);

            llvm.run(folder, "opt", "pruned.ll", "-o", "ours.bc");
            llvm.run(
                    folder,
                    "opt",
                    "-passes=internalize,globaldce",
                    "-internalize-public-api-list=" + String.join(",", visible),
                    "whole.ll",
                    "-o",
                    "theirs.bc");
            assertThat(symbols("ours.bc")).isNotEmpty().containsExactlyInAnyOrderEntriesOf(symbols("theirs.bc"));
        }
    }

    @Test
    void textThatLooksLikeAReferenceAndTablesOfAnySizeAreKept() throws IOException {
        String string = "@dead ; !1 #0 %struct.S.5, comdat, align 2 ".repeat(40_000);
        String pointers = String.join(", ", Collections.nCopies(100_000, "ptr @\"a b\", ptr @1"));
        Files.writeString(folder.resolve("whole.ll"), """
                %%struct.S.5 = type { i32 }
                $text = comdat any
                @0 = private constant i8 0
                @1 = private constant %%struct.S.5 { i32 7 }
                @"a b" = global i8 1
                @dead = global i8 2
                @text = linkonce_odr constant [%d x i8] c"%s", comdat, align 8
                @table = constant [200001 x ptr] [%s, ptr @text], !note !1
                !0 = !{!"unused"}
                !1 = !{ptr @dead, ptr @table}
                """.formatted(string.length(), string, pointers));

        prune(Set.of("table"));

        Llvm.any().run(folder, "opt", "pruned.ll", "-o", "ours.bc");
        assertThat(Files.readAllLines(folder.resolve("pruned.ll")))
                .contains(
                        "@unnamed = private constant %struct.S { i32 7 }",
                        "@\"a b\" = internal global i8 1",
                        "@text = internal constant [" + string.length() + " x i8] c\"" + string + "\", align 8",
                        "@table = constant [200001 x ptr] [" + pointers.replace("@1", "@unnamed")
                                + ", ptr @text], !note !0",
                        "!0 = !{ptr poison, ptr @table}")
                .noneMatch(line -> line.startsWith("@dead") || line.contains("unused"));
    }

    private void prune(Set<String> visible) throws IOException {
        try (ModuleText module = ModuleText.open(folder.resolve("whole.ll"))) {
            new Pruning(module, new ModuleEdits(Set.of(), true, Set.of(), Set.of(), Set.of()), visible)
                    .write(folder.resolve("pruned.ll"));
            assertThat(facts(module)).isEqualTo(ModuleText.read(folder.resolve("pruned.ll"), PruningTest::facts));
        }
    }

    /** What a module says of each global. */
    private static List<String> facts(ModuleText module) {
        return module.globals().stream()
                .map(global -> List.of(
                                global,
                                global.isUsedList() ? global.linkage() : global.symbol(),
                                global.comdat(),
                                global.lines(),
                                module.header(global).clauses().stream()
                                        .map(Clause::name)
                                        .toList(),
                                module.uses(global).addresses(),
                                module.uses(global).calls().stream()
                                        .map(module::finalDefinition)
                                        .toList())
                        .toString())
                .toList();
    }

    private Map<String, String> symbols(String file) throws IOException {
        Map<String, String> symbols = new TreeMap<>();
        SymbolTable.read(folder.resolve(file))
                .forEach((name, symbol) -> symbols.put(name, symbol.linkage() + " " + symbol.defined()));
        return symbols;
    }

    /** Functions, variables, aliases and declarations that refer to each other, some in comdats and some marked used. */
    private static String module(Random random, int size) {
        StringBuilder text = new StringBuilder("define void @g0() {\n ret void\n}\n");
        IntStream.range(0, 20).forEach(i -> text.append("$c" + i + " = comdat any\n"));
        int definition = 0;
        List<Integer> loners = new ArrayList<>();
        for (int i = 1; i < size; i++) {
            String linkage = LINKAGES.get(random.nextInt(LINKAGES.size()));
            String comdat = random.nextInt(4) == 0 ? " comdat($c" + random.nextInt(20) + ")" : "";
            String other = "@g" + random.nextInt(size);
            int kind = random.nextInt(10);
            text.append(
                    switch (kind) {
                        case 0 -> "declare void @g%d()\n".formatted(i);
                        case 1 -> "@g%d = %salias i8, ptr @g%d\n".formatted(i, linkage, definition);
                        case 2, 3, 4 ->
                            "@g%d = %s%sglobal ptr %s%s\n"
                                    .formatted(
                                            i,
                                            linkage,
                                            kind == 2 ? "externally_initialized " : "",
                                            other,
                                            comdat.isEmpty() ? "" : "," + comdat);
                        default ->
                            "define %svoid @g%d()%s {\n call void %s()\n ret void\n}\n"
                                    .formatted(linkage, i, comdat, other);
                    });
            definition = kind > 1 ? i : definition;
            if (kind > 1 && comdat.isEmpty()) {
                loners.add(i);
            }
        }
        // Up to LLVM 19, opt overlooks these lists for the members of a comdat.
        Collections.shuffle(loners, random);
        for (String list : List.of("llvm.used", "llvm.compiler.used")) {
            text.append("@%s = appending global [2 x ptr] [ptr @g%d, ptr @g%d], section \"llvm.metadata\"\n"
                    .formatted(list, loners.remove(0), loners.remove(0)));
        }
        return text.toString();
    }
}
