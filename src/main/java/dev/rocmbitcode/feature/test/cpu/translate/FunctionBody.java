package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Translates a function's body, and puts the meetings and the checks of bounds before its instructions. */
final class FunctionBody {
    private final Sites sites;
    private final ControlFlow flow;
    private final Instructions instructions;
    private final Map<String, List<Instruction>> blocks;
    private final Map<String, List<Step>> steps = new LinkedHashMap<>();

    /** A check ends a block, so a block may end under another label. These are the spellings of both. */
    private final Map<String, String> ends = new HashMap<>();

    FunctionBody(Instructions instructions, Sites sites, Map<String, List<Instruction>> blocks) {
        this.instructions = instructions;
        this.sites = sites;
        this.blocks = blocks;
        Map<String, List<String>> successors = new LinkedHashMap<>();
        blocks.forEach((label, block) -> successors.put(
                label,
                block.get(block.size() - 1).operation() instanceof Instruction.Other last
                        ? last.successors()
                        : List.of()));
        flow = new ControlFlow(successors);
    }

    String translate(boolean kernel, boolean optimized) {
        String entry = blocks.keySet().iterator().next();
        blocks.forEach((label, block) -> steps.put(label, instructions.translate(block, label.equals(entry))));
        Map<String, Meetings.Round> rounds = new Meetings(flow, steps, sites::next, kernel, optimized).plan(entry);
        Map<String, String> bodies = new HashMap<>();
        steps.keySet().forEach(label -> bodies.put(label, body(label, rounds.get(label))));

        StringBuilder text = new StringBuilder();
        blocks.forEach((label, block) -> {
            text.append(label).append(":\n").append(label.equals(entry) ? instructions.allocations() : "");
            for (Instruction phi : block) {
                if (phi.opcode().equals("phi")) {
                    text.append(fromEnds(instructions.spelled(phi.text()))).append('\n');
                }
            }
            text.append(roundPhi(label, rounds.get(label))).append(bodies.get(label));
        });
        return text.append("}\n").toString();
    }

    private String body(String label, Meetings.@Nullable Round round) {
        StringBuilder text = new StringBuilder();
        Consumer<String> continues = next -> {
            text.append(next).append(":\n");
            ends.put("%" + label, "%" + next);
        };
        if (round != null && meetsAt(round)) {
            String name = roundName(round);
            text.append("""
                      %%%1$s.first = icmp eq i32 %%%1$s, 0
                      br i1 %%%1$s.first, label %%%1$s.go, label %%%1$s.meet
                    %1$s.meet:
                      call void @rocm_cpu_meet(i32 %%%1$s)
                      br label %%%1$s.go
                    """.formatted(name));
            continues.accept(name + ".go");
        }
        for (Step step : requireNonNull(steps.get(label))) {
            text.append(step.meets ? "  call void @rocm_cpu_meet(i32 " + step.site + ")\n" : "");
            for (Step.Access access : step.accesses) {
                if (!access.pointer().isEmpty()) {
                    check(access, step, text).ifPresent(continues);
                }
            }
            text.append(step.text.apply(step.site));
        }
        return text.toString();
    }

    /** Asks the runtime, unless the access is within its window. Returns the label of what follows, if it needs one. */
    private Optional<String> check(Step.Access access, Step step, StringBuilder text) {
        String window = sites.newWindow();
        String ask = "  call void @rocm_cpu_access(ptr @" + window + ", " + access.pointer() + ", i64 " + access.size()
                + ", i32 "
                + ((access.writes() ? Contract.WRITES : 0)
                        | (!step.polls ? 0 : step.blind ? Contract.NOTED : Contract.POLLS))
                + ")\n";
        if (step.polls || access.size().startsWith("%")) {
            text.append(ask);
            return Optional.empty();
        }
        String name = "%" + window;
        text.append("  " + name + ".address = ptrtoint " + access.pointer() + " to i64\n")
                .append("  " + name + ".start = load i64, ptr @" + window + "\n")
                .append("  " + name + ".offset = sub i64 " + name + ".address, " + name + ".start\n")
                .append("  " + name + ".count = load i64, ptr getelementptr (i64, ptr @" + window + ", i64 1)\n")
                .append("  " + name + ".within = icmp ult i64 " + name + ".offset, " + name + ".count\n")
                .append("  br i1 " + name + ".within, label " + name + ".go, label " + name + ".ask, !prof !0\n")
                .append(window + ".ask:\n" + ask + "  br label " + name + ".go\n");
        return Optional.of(window + ".go");
    }

    private String roundPhi(String label, Meetings.@Nullable Round round) {
        return round == null || !meetsAt(round)
                ? ""
                : flow.predecessors(label).stream()
                        .map(from -> "[" + (round.loop().contains(from) ? round.again() : round.entering()) + ", "
                                + ends.getOrDefault("%" + from, "%" + from) + "]")
                        .collect(joining(", ", "  %" + roundName(round) + " = phi i32 ", "\n"));
    }

    private static boolean meetsAt(Meetings.Round round) {
        return round.entering() + round.again() > 0;
    }

    private static String roundName(Meetings.Round round) {
        return "cpu.round." + (round.entering() + round.again());
    }

    private Fragment fromEnds(Fragment phi) {
        return phi.renamed(new Renaming() {
            @Override
            public String type(String spelling) {
                return unnamed(spelling);
            }

            @Override
            public String unnamed(String spelling) {
                return ends.getOrDefault(spelling, spelling);
            }
        });
    }
}
