package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.Syntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates a function's body. Its sites are numbered in the order of its {@link ControlFlow}. */
final class FunctionBody {
    private static final Pattern LABEL = Pattern.compile("(" + Syntax.NAME + "):.*");
    private static final Pattern TARGET = Pattern.compile("\\blabel %(" + Syntax.NAME + ")");
    private static final Pattern PHI = Pattern.compile(" +%" + Syntax.NAME + " = phi .*");

    private final Instructions instructions;
    private final String entry;
    private final Map<String, List<String>> blocks = new LinkedHashMap<>();
    private final ControlFlow flow;
    private final Set<String> translated = new HashSet<>();

    FunctionBody(Instructions instructions, List<String> parameters, String body) {
        this.instructions = instructions;
        // An entry block without a name has the number after those of the parameters.
        String label = String.valueOf(parameters.stream()
                .filter(parameter -> parameter.matches(".* %\\d+"))
                .count());
        for (String line : body.lines().toList()) {
            Matcher start = LABEL.matcher(line);
            if (start.matches()) {
                label = start.group(1);
            } else if (line.startsWith(" ")) {
                blocks.computeIfAbsent(label, key -> new ArrayList<>()).add(line);
            }
        }
        entry = blocks.keySet().iterator().next();
        Map<String, List<String>> successors = new LinkedHashMap<>();
        blocks.forEach((block, lines) -> successors.put(
                block,
                lines.stream()
                        .filter(line -> !line.contains(" asm "))
                        .flatMap(line -> TARGET.matcher(line).results())
                        .map(target -> target.group(1))
                        .toList()));
        flow = new ControlFlow(successors);
    }

    String translate() throws IOException {
        translate(flow.order(entry));
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, List<String>> block : blocks.entrySet()) {
            translate(block.getKey());
            text.append(block.getKey()).append(":\n");
            block.getValue().forEach(line -> text.append(line).append('\n'));
        }
        return text.append("}\n").toString();
    }

    private void translate(List<ControlFlow.Node> nodes) throws IOException {
        for (ControlFlow.Node node : nodes) {
            int before = instructions.sites();
            translate(node.label());
            translate(node.rest());
            if (!node.loop().isEmpty() && instructions.sites() > before) {
                waitAfterEachRound(node);
            }
        }
    }

    private void translate(String label) throws IOException {
        if (translated.add(label)) {
            List<String> lines = requireNonNull(blocks.get(label));
            for (int i = 0; i < lines.size(); i++) {
                lines.set(i, instructions.translate(lines.get(i)));
            }
        }
    }

    /** A lane that goes round again waits at a site after all of the loop's, so that none is ever a round ahead. */
    private void waitAfterEachRound(ControlFlow.Node loop) {
        int site = instructions.newSite();
        List<String> lines = requireNonNull(blocks.get(loop.label()));
        lines.add(
                (int) lines.stream().takeWhile(PHI.asMatchPredicate()).count(),
                flow.predecessors(loop.label()).stream()
                        .map(from -> "[" + (loop.loop().contains(from) ? site : 0) + ", %" + from + "]")
                        .collect(joining(
                                ", ",
                                "  %round." + site + " = phi i32 ",
                                "\n  call void @rocm_cpu_round(i32 %round." + site + ")")));
    }
}
