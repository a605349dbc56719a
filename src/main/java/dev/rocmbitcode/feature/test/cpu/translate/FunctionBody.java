package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Translates a function's body. Its sites are numbered in the order of its {@link ControlFlow}. */
final class FunctionBody {
    private final Instructions instructions;
    private final Map<String, List<Instruction>> blocks;
    private final ControlFlow flow;

    /** The host's text for each instruction of each block that has been translated. */
    private final Map<String, List<String>> translated = new HashMap<>();

    FunctionBody(Instructions instructions, Map<String, List<Instruction>> blocks) {
        this.instructions = instructions;
        this.blocks = blocks;
        Map<String, List<String>> successors = new LinkedHashMap<>();
        blocks.forEach((label, block) -> successors.put(
                label,
                block.get(block.size() - 1).operation() instanceof Instruction.Other last
                        ? last.successors()
                        : List.of()));
        flow = new ControlFlow(successors);
    }

    String translate() {
        translate(flow.order(blocks.keySet().iterator().next()));
        StringBuilder text = new StringBuilder();
        for (String label : blocks.keySet()) {
            text.append(label).append(":\n");
            translate(label).forEach(line -> text.append(line).append('\n'));
        }
        return text.append("}\n").toString();
    }

    private void translate(List<ControlFlow.Node> nodes) {
        for (ControlFlow.Node node : nodes) {
            int before = instructions.sites();
            translate(node.label());
            translate(node.rest());
            if (!node.loop().isEmpty() && instructions.sites() > before) {
                waitAfterEachRound(node);
            }
        }
    }

    private List<String> translate(String label) {
        return translated.computeIfAbsent(
                label,
                first -> requireNonNull(blocks.get(label)).stream()
                        .map(instructions::translate)
                        .collect(Collectors.toCollection(ArrayList::new)));
    }

    /** A lane that goes round again waits at a site after all of the loop's, so that none is ever a round ahead. */
    private void waitAfterEachRound(ControlFlow.Node loop) {
        int site = instructions.newSite();
        long phis = requireNonNull(blocks.get(loop.label())).stream()
                .filter(instruction -> instruction.opcode().equals("phi"))
                .count();
        translate(loop.label())
                .add(
                        (int) phis,
                        flow.predecessors(loop.label()).stream()
                                .map(from -> "[" + (loop.loop().contains(from) ? site : 0) + ", %" + from + "]")
                                .collect(joining(
                                        ", ",
                                        "  %round." + site + " = phi i32 ",
                                        "\n  call void @rocm_cpu_round(i32 %round." + site + ")")));
    }
}
