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
import java.util.regex.Pattern;

/** How a structure lies differently in memory. Another name for it, or for a member that stays in its place, is no change. */
public record LayoutChange(String structure, List<Difference> differences) {
    private static final Pattern SPARE = Pattern.compile("(?i)_*(reserved|rsvd|unused|spare|pad|padding)_?\\d*_*");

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
            found.add(new Difference("alignof", bytes(before.alignmentBits()), bytes(after.alignmentBits())));
        }
        Set<String> oldNames =
                before.members().stream().map(Structures.Member::name).collect(toSet());
        List<Structures.Member> unpaired = new ArrayList<>(after.members());
        // A new member may take the room of one that is kept spare, or share that of a union.
        List<Structures.Member> room = new ArrayList<>();
        for (Structures.Member old : before.members()) {
            Optional<Structures.Member> now = unpaired.stream()
                    .filter(member -> member.name().equals(old.name()))
                    .findFirst()
                    .or(() -> unpaired.stream()
                            .filter(member -> !oldNames.contains(member.name()) && liesAlike(old, member))
                            .findFirst());
            now.ifPresent(unpaired::remove);
            now.filter(member -> isSameKind(old, member))
                    .ifPresent(member -> inner.add(new Pair(old.structure(), member.structure())));
            if (SPARE.matcher(old.name()).matches()
                    || now.filter(member -> liesAlike(old, member)).isPresent()) {
                room.add(old);
            } else {
                found.add(new Difference(
                        old.name(),
                        place(old, now),
                        now.map(member -> place(member, Optional.of(old))).orElse("")));
            }
        }
        unpaired.stream()
                .filter(member -> room.stream()
                        .noneMatch(old -> old.offsetBits() <= member.offsetBits()
                                && member.offsetBits() < old.offsetBits() + old.bits()))
                .forEach(member -> found.add(new Difference(member.name(), "", place(member, Optional.empty()))));
        return found;
    }

    private static boolean liesAlike(Structures.Member one, Structures.Member other) {
        return one.offsetBits() == other.offsetBits() && one.bits() == other.bits() && isSameKind(one, other);
    }

    /** A pointer to void stands for any pointer. */
    private static boolean isSameKind(Structures.Member one, Structures.Member other) {
        List<String> kinds = List.of(one.kind(), other.kind());
        return one.kind().equals(other.kind())
                || (kinds.contains("void*") && kinds.stream().allMatch(kind -> kind.endsWith("*")));
    }

    /** Where the other side has a type of the same spelling, the size or the kind tells them apart. */
    private static String place(Structures.Member member, Optional<Structures.Member> other) {
        Optional<Structures.Member> namesake = other.filter(each -> each.type().equals(member.type()));
        String detail = namesake.filter(each -> !isSameKind(each, member))
                .map(each -> " (" + member.kind() + ")")
                .orElse("");
        if (member.bits() % 8 != 0
                || namesake.filter(each -> each.bits() != member.bits()).isPresent()) {
            detail = " (" + bytes(member.bits()) + ")";
        }
        long offset = member.offsetBits();
        return member.type()
                + detail
                + (offset == Structures.NOWHERE
                        ? ""
                        : offset % 8 == 0 ? " at offset " + offset / 8 : " at bit " + offset);
    }

    private static String bytes(long bits) {
        return bits % 8 == 0 ? bits / 8 + (bits == 8 ? " byte" : " bytes") : bits + (bits == 1 ? " bit" : " bits");
    }
}
