package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * Numbers a function's sites in the order of its {@link ControlFlow}, and decides where the lanes of a wave meet.
 *
 * <p>A GPU does each instruction for all lanes before the next. Here each lane runs alone from one meeting to the next,
 * and the hindmost go first. When a lane leaves a meeting, the wave has therefore made all accesses before that site. So
 * an access needs a meeting of its own only if it conflicts with one that lies between it and the earliest of the
 * meetings that a lane may last have left. Two accesses conflict if they may overlap and one writes.
 */
final class Meetings {
    private final ControlFlow flow;
    private final Map<String, List<Step>> blocks;
    private final IntSupplier sites;
    private final boolean optimized;

    /** For each block, the earliest meeting that a lane at its end may last have left. */
    private final Map<String, Integer> met = new HashMap<>();

    /** For each block, the loops that it is in, from the outermost. */
    private final Map<String, List<Loop>> loops = new HashMap<>();

    private final Map<Origins.Origin, Integer> lastRead = new HashMap<>();
    private final Map<Origins.Origin, Integer> lastWrite = new HashMap<>();
    private final Map<String, Round> rounds = new HashMap<>();
    private int lastSite;

    /** The last site that may write a flag. A later fence must not seem to have come before it. */
    private int lastFlag;

    private record Loop(Set<String> blocks, int start, boolean spins) {}

    /** The sites where lanes meet at the head of a loop: when they enter it, and when they go round. 0 is for none. */
    record Round(Set<String> loop, int entering, int again) {}

    /** What the caller of a function did before the call is unknown. A kernel has no caller. */
    Meetings(ControlFlow flow, Map<String, List<Step>> blocks, IntSupplier sites, boolean kernel, boolean optimized) {
        this.flow = flow;
        this.blocks = blocks;
        this.sites = sites;
        this.optimized = optimized;
        lastFlag = kernel ? -1 : 0;
        if (!kernel) {
            lastWrite.put(Origins.Origin.ANYWHERE, 0);
        }
    }

    /** Fills in the steps, and returns the meetings at the heads of loops, by label. */
    Map<String, Round> plan(String entry) {
        walk(flow.order(entry), List.of());
        return rounds;
    }

    private void walk(List<ControlFlow.Node> nodes, List<Loop> outer) {
        for (ControlFlow.Node node : nodes) {
            int since = flow.predecessors(node.label()).stream()
                    .filter(met::containsKey)
                    .mapToInt(from -> metOnEdge(from, node.label()))
                    .min()
                    .orElse(0);
            if (node.loop().isEmpty()) {
                block(node.label(), since, outer);
            } else {
                loop(node, since, outer);
            }
        }
    }

    /** Other lanes may have all of a loop still before them when one leaves it. */
    private int metOnEdge(String from, String to) {
        return requireNonNull(loops.get(from)).stream()
                .filter(loop -> !loop.blocks.contains(to))
                .mapToInt(Loop::start)
                .reduce(requireNonNull(met.get(from)), Math::min);
    }

    private void loop(ControlFlow.Node node, int since, List<Loop> outer) {
        List<Step> steps = node.loop().stream()
                .flatMap(label -> requireNonNull(blocks.get(label)).stream())
                .toList();
        // A load that stays in a loop with no write is there to see what others write.
        boolean spins = steps.stream().noneMatch(Step::writes)
                && (!optimized || steps.stream().anyMatch(Step::pauses));
        boolean onlyReads = steps.stream()
                .allMatch(
                        step -> !step.waits() && !step.polls && !step.writes() && !(spins && !step.accesses.isEmpty()));
        // In a loop that only reads, the lanes may be in different rounds.
        int entering = onlyReads && steps.stream().anyMatch(step -> conflicts(step, since)) ? newSite() : 0;
        List<Loop> inner = new ArrayList<>(outer);
        inner.add(new Loop(node.loop(), lastSite + 1, spins));
        block(node.label(), Math.max(since, entering), inner);
        walk(node.rest(), inner);
        // In any other, they wait at a site after all of the loop's, unless they have just met at its last one.
        boolean together = onlyReads
                || (steps.stream().anyMatch(step -> step.site == lastSite && step.accesses.isEmpty())
                        && flow.predecessors(node.label()).stream()
                                .filter(from -> node.loop().contains(from) && met.containsKey(from))
                                .allMatch(from -> metOnEdge(from, node.label()) == lastSite));
        rounds.put(node.label(), new Round(node.loop(), entering, together ? 0 : newSite()));
    }

    private void block(String label, int before, List<Loop> around) {
        int since = before;
        for (Step step : requireNonNull(blocks.get(label))) {
            if (step.waits() || !step.accesses.isEmpty()) {
                step.polls |= !step.accesses.isEmpty() && !around.isEmpty() && around.get(around.size() - 1).spins;
                step.meets = step.kind == Step.Kind.PLAIN && (step.polls || conflicts(step, since));
                step.site = newSite();
                since = step.meets || step.waits() ? step.site : since;
                step.accesses.forEach(
                        access -> (access.writes() ? lastWrite : lastRead).put(access.origin(), step.site));
                // Once a lane has seen a flag, anything may have been written.
                if (step.polls && !step.blind) {
                    lastWrite.put(Origins.Origin.ANYWHERE, step.site);
                }
                if (step.writes() && (step.polls || step.kind == Step.Kind.CALL)) {
                    lastFlag = step.site;
                }
            } else if (step.releases && lastFlag >= since) {
                step.meets = true;
                step.site = newSite();
                since = step.site;
            }
        }
        met.put(label, since);
        loops.put(label, around);
    }

    private boolean conflicts(Step step, int since) {
        return step.accesses.stream()
                .anyMatch(access ->
                        touched(lastWrite, access, since) || (access.writes() && touched(lastRead, access, since)));
    }

    private static boolean touched(Map<Origins.Origin, Integer> last, Step.Access access, int since) {
        return last.entrySet().stream()
                .anyMatch(entry -> entry.getValue() >= since && entry.getKey().overlaps(access.origin()));
    }

    private int newSite() {
        lastSite = sites.getAsInt();
        return lastSite;
    }
}
