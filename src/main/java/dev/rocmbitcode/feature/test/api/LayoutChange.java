package dev.rocmbitcode.feature.test.api;

import static java.util.stream.Collectors.toSet;

import dev.rocmbitcode.model.bundle.Structures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How a structure lies differently in memory. Another name for it, or for a member that stays in its place, is no change. */
public record LayoutChange(String structure, List<Difference> differences) {
    /** A member, the size or the alignment. A member that one side lacks has nothing there. */
    public record Difference(String what, String before, String after) {
        @Override
        public String toString() {
            return what
                    + (before.isEmpty()
                            ? " was added, as " + after
                            : after.isEmpty() ? " was removed" : " changed from " + before + " to " + after);
        }
    }

    /** The changes that the callers of an export meet. Structures are paired by their places in its type, and then in each other. */
    static List<LayoutChange> of(String export, Structures.Target before, Structures.Target after) {
        List<String> old = before.exports().getOrDefault(export, List.of());
        List<String> now = after.exports().getOrDefault(export, List.of());
        Deque<Pair> pending = new ArrayDeque<>();
        for (int place = 0; place < Math.min(old.size(), now.size()); place++) {
            pending.add(new Pair(old.get(place), now.get(place)));
        }

        List<LayoutChange> changes = new ArrayList<>();
        Set<Pair> seen = new HashSet<>();
        for (Pair pair = pending.poll(); pair != null; pair = pending.poll()) {
            Structures.Structure one = before.structures().get(pair.before);
            Structures.Structure other = after.structures().get(pair.after);
            if (one != null && other != null && seen.add(pair)) {
                List<Difference> differences = differences(one, other, pending);
                if (!differences.isEmpty()) {
                    changes.add(new LayoutChange(one.name(), differences));
                }
            }
        }
        return changes;
    }

    private record Pair(String before, String after) {}

    private static List<Difference> differences(
            Structures.Structure before, Structures.Structure after, Deque<Pair> inner) {
        List<Difference> found = new ArrayList<>();
        if (before.bits() != after.bits()) {
            found.add(new Difference("sizeof", bytes(before.bits()), bytes(after.bits())));
        }
        if (before.alignmentBits() != after.alignmentBits()) {
            found.add(new Difference("alignas", alignment(before), alignment(after)));
        }
        Set<String> oldNames =
                before.members().stream().map(Structures.Member::name).collect(toSet());
        List<Structures.Member> unpaired = new ArrayList<>(after.members());
        for (Structures.Member old : before.members()) {
            Optional<Structures.Member> now = unpaired.stream()
                    .filter(member -> member.name().equals(old.name()))
                    .findFirst()
                    .or(() -> unpaired.stream()
                            .filter(member -> !oldNames.contains(member.name()) && liesAlike(old, member))
                            .findFirst());
            now.ifPresent(member -> {
                unpaired.remove(member);
                inner.add(new Pair(old.structure(), member.structure()));
            });
            if (now.filter(member -> liesAlike(old, member)).isEmpty()) {
                found.add(new Difference(
                        old.name(),
                        place(old, now),
                        now.map(member -> place(member, Optional.of(old))).orElse("")));
            }
        }
        unpaired.forEach(member -> found.add(new Difference(member.name(), "", place(member, Optional.empty()))));
        return found;
    }

    private static boolean liesAlike(Structures.Member one, Structures.Member other) {
        return one.offsetBits() == other.offsetBits()
                && one.bits() == other.bits()
                && one.kind().equals(other.kind());
    }

    /** Where the other side has a type of the same spelling, the size or the kind tells them apart. */
    private static String place(Structures.Member member, Optional<Structures.Member> other) {
        String detail = other.filter(each -> each.type().equals(member.type()))
                .map(each -> each.bits() != member.bits()
                        ? " (" + bytes(member.bits()) + ")"
                        : each.kind().equals(member.kind()) ? "" : " (" + member.kind() + ")")
                .orElse("");
        return member.type()
                + detail
                + (member.offsetBits() % 8 == 0
                        ? " at offset " + member.offsetBits() / 8
                        : " at bit " + member.offsetBits());
    }

    private static String alignment(Structures.Structure structure) {
        return structure.alignmentBits() == 0 ? "none" : bytes(structure.alignmentBits());
    }

    private static String bytes(long bits) {
        return bits % 8 == 0 ? bits / 8 + (bits == 8 ? " byte" : " bytes") : bits + (bits == 1 ? " bit" : " bits");
    }
}
