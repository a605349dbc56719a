package dev.rocmbitcode.llvm.ir;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes all but some symbols internal, and leaves out what is then unused. It follows the rules of LLVM's passes
 * internalize and globaldce, and saves the time in which opt would parse the text and print it again.
 */
public final class Pruning {
    private static final String HOST_MAY_WRITE = " externally_initialized ";

    private final ModuleText module;
    private final ModuleEdits edits;

    /** The edited line of llvm.used and of llvm.compiler.used, unless it has become empty. */
    private final Map<Global, String> lists = new HashMap<>();

    private final Map<String, List<Global>> comdats = new HashMap<>();
    private final Set<Global> internalized = new HashSet<>();
    private final Set<Global> live = new HashSet<>();

    public Pruning(ModuleText module, ModuleEdits edits, Set<String> visible) throws IOException {
        this.module = module;
        this.edits = edits;
        Set<String> preserved = new HashSet<>(visible);
        for (Global global : module.globals()) {
            if (UsedList.isOne(global.name())) {
                editList(global, preserved);
            }
            Optional<String> comdat = comdatOf(global);
            if (comdat.isPresent()) {
                comdats.computeIfAbsent(comdat.get(), name -> new ArrayList<>()).add(global);
            }
        }
        for (Global global : module.globals()) {
            if (!staysVisible(global, preserved)) {
                internalized.add(global);
            }
        }
        // A linker takes a comdat whole or not at all, so one visible member keeps the others visible.
        comdats.values().stream()
                .filter(members -> !internalized.containsAll(members))
                .toList()
                .forEach(members -> members.forEach(internalized::remove));
        markLive();
    }

    private void editList(Global list, Set<String> preserved) throws IOException {
        Set<String> unlisted = new HashSet<>(edits.released());
        unlisted.addAll(edits.deleted());
        String line = UsedList.without(module.file.text(new Span(list.front.start(), list.back.end())), unlisted);
        if (line != null) {
            lists.put(list, line);
            if (list.name().equals("llvm.used")) {
                preserved.addAll(Syntax.names(line, '@'));
            }
        }
    }

    /** An alias is in the comdat of what it stands for. */
    private Optional<String> comdatOf(Global global) throws IOException {
        List<Global> targets =
                global.kind() == Global.Kind.ALIAS ? module.uses(global).addresses() : List.of();
        return targets.isEmpty() ? global.comdat() : comdatOf(targets.get(0));
    }

    private boolean staysVisible(Global global, Set<String> preserved) throws IOException {
        if (!global.hasBody()
                || global.linkage() == Linkage.AVAILABLE_EXTERNALLY
                || global.name().startsWith("llvm.")) {
            return true;
        }
        return (!pinned(global).isLocal() && preserved.contains(global.name()))
                || (global.kind() != Global.Kind.FUNCTION
                        && !edits.hiddenFromHost().contains(global.name())
                        && module.front(global).contains(HOST_MAY_WRITE));
    }

    private Linkage pinned(Global global) {
        return isExported(global) ? global.linkage().pinned() : global.linkage();
    }

    private boolean isExported(Global global) {
        return global.hasBody() && edits.exported().contains(global.name());
    }

    private Linkage linkage(Global global) {
        Linkage linkage = pinned(global);
        return internalized.contains(global) && !linkage.isLocal() ? Linkage.INTERNAL : linkage;
    }

    private void markLive() throws IOException {
        Deque<Global> pending = new ArrayDeque<>();
        for (Global global : module.globals()) {
            if (global.hasBody() && !linkage(global).isDiscardable()) {
                pending.add(global);
            }
        }
        for (Global global = pending.poll(); global != null; global = pending.poll()) {
            boolean gone = edits.deleted().contains(global.name())
                    || (UsedList.isOne(global.name()) && !lists.containsKey(global));
            if (!gone && live.add(global)) {
                pending.addAll(needs(global));
                comdatOf(global).map(comdats::get).ifPresent(pending::addAll);
            }
        }
    }

    private List<Global> needs(Global global) throws IOException {
        List<Global> all = module.uses(global).all();
        String list = lists.get(global);
        if (list != null) {
            Set<String> listed = new HashSet<>(Syntax.names(list, '@'));
            all.removeIf(member -> !listed.contains(member.name()));
        }
        return all;
    }

    /** The linkage of each symbol that is left, by its name in the original module. */
    public Map<String, Linkage> left() {
        Map<String, Linkage> left = new HashMap<>();
        live.forEach(global -> left.put(global.name(), linkage(global)));
        return left;
    }

    /** Writes what is left, without some more module flags than the edits remove. */
    public void write(Set<String> moreFlagNodes, Path target) throws IOException {
        Map<String, String> spellings = spellings();
        Map<String, String> callees = directCallees();
        try (ModuleWriter out = new ModuleWriter(module, target)) {
            ModuleWriter.Source source = out.from(module, new ModuleWriter.Names() {
                @Override
                public String global(String spelling, Renaming.Use use) {
                    String written = use == Renaming.Use.CALL ? callees.getOrDefault(spelling, spelling) : spelling;
                    return requireNonNull(spellings.get(written), written);
                }

                @Override
                public String ifWritten(String spelling) {
                    return spellings.getOrDefault(spelling, ModuleWriter.LEFT_OUT);
                }
            });
            for (String line : module.assembly()) {
                out.verbatim(line);
            }
            for (Global global : module.globals()) {
                if (live.contains(global)) {
                    write(global, source);
                }
            }
            for (String name : module.namedMetadata()) {
                out.namedMetadata(
                        name,
                        source.nodes(module.nodesOf(name).stream()
                                .filter(node -> !name.equals(ModuleFlag.LIST)
                                        || !(edits.flagNodes().contains("!" + node)
                                                || moreFlagNodes.contains("!" + node)))
                                .toList()));
            }
            out.finish();
        }
    }

    /**
     * The function to call in place of each alias, such as a constructor's. LLVM would replace only an alias that is hidden,
     * and so would inline no exported constructor.
     */
    private Map<String, String> directCallees() throws IOException {
        Map<String, String> callees = new HashMap<>();
        for (Global global : live) {
            module.aliasee(global).ifPresent(target -> callees.put(global.spelling(), target.spelling()));
        }
        return callees;
    }

    /** Globals that have only a number get a name, since LLVM allows no gaps in those numbers. */
    private Map<String, String> spellings() {
        UniqueNames names = new UniqueNames(spelling -> module.find(spelling) != null);
        Map<String, String> spellings = new HashMap<>();
        for (Global global : module.globals()) {
            String spelling = global.spelling();
            if (live.contains(global)) {
                spellings.put(spelling, ModuleWriter.isNumbered(spelling) ? names.like(spelling) : spelling);
            }
        }
        return spellings;
    }

    private void write(Global global, ModuleWriter.Source source) throws IOException {
        String list = lists.get(global);
        if (list != null) {
            source.text(list);
            return;
        }
        String front = module.front(global);
        String back = module.back(global);
        if (edits.hiddenFromHost().contains(global.name())) {
            front = front.replace(HOST_MAY_WRITE, " ");
        }
        if (internalized.contains(global)) {
            source.withoutComdat(global, Global.relinked(front, linkage(global)), back);
        } else if (!isExported(global)) {
            source.global(global, front, back);
        } else if (edits.reveals()) {
            source.global(global, requireNonNull(SymbolLine.parse(front)).exported(), back);
        } else {
            source.global(global, Global.relinked(front, linkage(global)), back);
        }
    }
}
