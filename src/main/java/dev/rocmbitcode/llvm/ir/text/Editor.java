package dev.rocmbitcode.llvm.ir.text;

import static java.util.stream.Collectors.joining;

import dev.rocmbitcode.llvm.ir.ModuleFlag;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Changes a {@link ModuleText} in memory. The module then answers as if it had been written and read again, except that it
 * keeps the file's numbers and the names of its types.
 */
public final class Editor {
    private final ModuleText module;
    private final Index index;
    private final Map<Global, ModuleText.Uses> uses;

    Editor(ModuleText module, Index index, Map<Global, ModuleText.Uses> uses) {
        this.module = module;
        this.index = index;
        this.uses = uses;
    }

    /** Takes out all other globals. Only metadata may refer to those. */
    public void retain(Set<Global> kept) {
        index.globals.values().retainAll(kept);
        uses.keySet().retainAll(kept);
    }

    /** Changes a header, which may be done once. The edit is repeated on the file's header if the heap has lost the result. */
    public void header(Global global, UnaryOperator<Header> edit) {
        Header header = edit.apply(module.header(global));
        global.edit = edit;
        global.header = new SoftReference<>(header);
        global.symbol = HeaderParser.start(global.spelling, header.clauses(), global.hasBody())
                .like(global.symbol, header.clause("externally_initialized").isPresent());
        global.comdat = header.clause("comdat").isPresent() ? global.comdat : null;
    }

    /** Gives {@code llvm.used} or {@code llvm.compiler.used} other members. Its value becomes part of its header. */
    public void members(Global usedList, List<Operand> members) {
        String value = members.stream()
                .map(member -> member.text().text())
                .collect(joining(
                        ", ", "[" + members.size() + " x " + members.get(0).typeText() + "] [", "]"));
        header(usedList, header -> header.withFront(header.front() + value));
        usedList.body = new Span(usedList.body.end(), usedList.body.end());
        List<Global> used = new Fragment(value)
                .globals().stream().map(module::get).distinct().toList();
        uses.put(usedList, new ModuleText.Uses(List.of(), used, false, List.of()));
    }

    /** Gives globals names that the module does not have yet. Their headers can be changed before this, and not after. */
    public void name(Map<Global, String> spellings) {
        spellings.forEach((global, spelling) -> {
            String old = global.spelling;
            Renaming renaming = new Renaming() {
                @Override
                public String global(String other, Use use) {
                    return other.equals(old) ? spelling : other;
                }
            };
            UnaryOperator<Header> rename =
                    header -> header.withFront(header.front().renamed(renaming).text());
            UnaryOperator<Header> earlier = global.edit;
            index.named.put(old, global);
            global.spelling = spelling;
            header(global, rename);
            global.edit = header -> rename.apply(earlier.apply(header));
        });
        List<Global> all = List.copyOf(index.globals.values());
        index.globals.clear();
        all.forEach(global -> index.globals.put(global.spelling, global));
    }

    /** Keeps the module flags that pass a test. */
    public void retainFlags(Predicate<ModuleFlag> kept) {
        index.namedMetadata.replace(
                ModuleFlag.LIST,
                module.flags().stream().filter(kept).map(ModuleFlag::node).toList());
    }
}
