package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.text.Fragment;
import dev.rocmbitcode.llvm.ir.text.Instruction;
import dev.rocmbitcode.llvm.ir.text.Names;
import dev.rocmbitcode.llvm.ir.text.Renaming;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    private int rare;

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

    String translate(boolean kernel) {
        String entry = blocks.keySet().iterator().next();
        blocks.forEach((label, block) -> steps.put(label, instructions.translate(block)));
        requireNonNull(steps.get(entry)).addAll(0, instructions.prologue());
        Map<String, Meetings.Round> rounds =
                new Meetings(flow, steps, sites::next, kernel, instructions.isOptimized()).plan(entry);
        Map<String, String> bodies = new HashMap<>();
        steps.keySet().forEach(label -> bodies.put(label, body(label, rounds.get(label))));

        StringBuilder text = new StringBuilder();
        blocks.forEach((label, block) -> {
            text.append(label).append(":\n");
            instructions.phis(block).forEach(phi -> text.append(fromEnds(phi)).append('\n'));
            text.append(roundPhi(label, rounds.get(label))).append(bodies.get(label));
        });
        return text.append("}\n").toString();
    }

    private String body(String label, Meetings.@Nullable Round round) {
        StringBuilder text = new StringBuilder();
        if (round != null && meetsAt(round)) {
            String name = roundName(round);
            // A lane in a deadlock is found here.
            String location = requireNonNull(steps.get(label)).stream()
                    .sorted(comparing(step -> !step.polls))
                    .map(step -> step.location)
                    .filter(not(String::isEmpty))
                    .findFirst()
                    .orElse("");
            text.append("""
                      %%%1$s.first = icmp eq i32 %%%1$s, 0
                      br i1 %%%1$s.first, label %%%1$s.go, label %%%1$s.meet
                    %1$s.meet:
                      call void @rocm_cpu_meet(i32 %%%1$s)%2$s
                      br label %%%1$s.go
                    """.formatted(name, location));
            text.append(name).append(".go:\n");
            ends.put("%" + label, "%" + name + ".go");
        }
        for (Step step : requireNonNull(steps.get(label))) {
            StringBuilder own =
                    new StringBuilder(step.meets ? "  call void @rocm_cpu_meet(i32 " + step.site + ")\n" : "");
            for (Step.Access access : step.checks) {
                if (!access.pointer().isEmpty()) {
                    check(label, access, step, own.append(access.before()));
                }
            }
            own.append(step.text.apply(step.site));
            if (!step.call.isEmpty()) {
                rarely(label, "%cpu.rare." + rare++, step.condition, step.call, own);
            }
            text.append(Code.located(own.toString(), step.location));
        }
        return text.toString();
    }

    /** Asks the runtime, unless the access is within its window. */
    private void check(String label, Step.Access access, Step step, StringBuilder text) {
        String window = sites.newWindow();
        int polling = !step.polls || access.origin().isOwn() ? 0 : step.blind ? Contract.NOTED : Contract.POLLS;
        String ask = "call void @rocm_cpu_access(ptr @" + window + ", " + access.pointer() + ", i64 " + access.size()
                + ", i32 " + (access.flags() | polling) + ")";
        if (polling != 0 || access.size().startsWith("%")) {
            text.append("  ").append(ask).append('\n');
            return;
        }
        String name = "%" + window;
        text.append("  " + name + ".address = ptrtoint " + access.pointer() + " to i64\n")
                .append("  " + name + ".start = load i64, ptr @" + window + "\n")
                .append("  " + name + ".offset = sub i64 " + name + ".address, " + name + ".start\n")
                .append("  " + name + ".count = load i64, ptr getelementptr (i64, ptr @" + window + ", i64 1)\n")
                .append("  " + name + ".outside = icmp uge i64 " + name + ".offset, " + name + ".count\n");
        rarely(label, name, name + ".outside", ask, text);
    }

    private void rarely(String label, String name, String condition, String call, StringBuilder text) {
        String own = Names.of(name);
        text.append("  br i1 " + condition + ", label " + name + ".ask, label " + name + ".go, !prof !0\n")
                .append(own + ".ask:\n  " + call + "\n  br label " + name + ".go\n" + own + ".go:\n");
        ends.put("%" + label, name + ".go");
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
