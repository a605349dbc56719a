package dev.rocmbitcode.feature.test.cpu.translate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts a function's blocks in the order in which a wave goes through them: each after all that lead to it, and all of a
 * loop before anything that follows the loop. Lanes that have parted then meet again if those that are behind go first.
 */
final class ControlFlow {
    private final Map<String, List<String>> successors;
    private final Map<String, List<String>> predecessors = new HashMap<>();

    /** A block, or a loop of blocks that starts with this one. */
    record Node(String label, Set<String> loop, List<Node> rest) {}

    /** {@code successors} has the blocks that each block branches to, once for each edge. */
    ControlFlow(Map<String, List<String>> successors) {
        this.successors = successors;
        successors.forEach((from, targets) -> targets.forEach(
                to -> predecessors.computeIfAbsent(to, key -> new ArrayList<>()).add(from)));
    }

    List<String> predecessors(String label) {
        return predecessors.getOrDefault(label, List.of());
    }

    /** The blocks that the entry reaches. */
    List<Node> order(String entry) {
        return order(reversePostorder(entry));
    }

    /** In reverse postorder, the first block that is left starts a loop with all that are left and lead back to it. */
    private List<Node> order(List<String> blocks) {
        Set<String> left = new HashSet<>(blocks);
        List<Node> nodes = new ArrayList<>();
        for (String first : blocks) {
            if (left.contains(first)) {
                Set<String> loop = new HashSet<>();
                for (Deque<String> pending = new ArrayDeque<>(predecessors(first)); !pending.isEmpty(); ) {
                    String block = pending.pop();
                    if (left.contains(block) && loop.add(block)) {
                        pending.addAll(predecessors(block));
                    }
                }
                left.remove(first);
                left.removeAll(loop);
                nodes.add(new Node(
                        first,
                        loop,
                        loop.size() < 2
                                ? List.of()
                                : order(blocks.stream()
                                        .filter(block -> loop.contains(block) && !block.equals(first))
                                        .toList())));
            }
        }
        return nodes;
    }

    private List<String> reversePostorder(String entry) {
        Deque<String> finished = new ArrayDeque<>();
        Map<String, Iterator<String>> entered = new HashMap<>();
        for (Deque<String> path = new ArrayDeque<>(List.of(entry)); !path.isEmpty(); ) {
            Iterator<String> targets = entered.computeIfAbsent(
                    path.element(),
                    block -> requireNonNull(successors.get(block)).iterator());
            if (!targets.hasNext()) {
                finished.push(path.pop());
            } else {
                String target = targets.next();
                if (!entered.containsKey(target)) {
                    path.push(target);
                }
            }
        }
        return List.copyOf(finished);
    }
}
