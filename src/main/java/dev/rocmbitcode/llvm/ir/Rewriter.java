package dev.rocmbitcode.llvm.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Strips attributes, module flags and metadata by their structure, and then applies replacements as text. */
public final class Rewriter {
    private final IrModule module;
    private final Rules rules;
    private final Map<String, List<String>> groups = new HashMap<>();
    private final Set<String> strippedNodes = new HashSet<>();
    private final SortedMap<String, List<String>> intrinsicAttributes = new TreeMap<>();
    private final Set<String> lasting = new TreeSet<>();
    private final @Nullable Pattern references;

    /**
     * What to change.
     *
     * @param metadata named metadata such as {@code llvm.ident}, or kinds of attachment such as {@code tbaa}
     */
    public record Rules(
            Set<String> attributes, Set<String> moduleFlags, Set<String> metadata, List<Replacement> replacements) {

        public static final Rules NONE = new Rules(Set.of(), Set.of(), Set.of(), List.of());
    }

    /**
     * What the caller must still handle. Intrinsics are listed because LLVM restores their attributes whenever it reads
     * a module.
     *
     * @param unmatched the replacements that had to match and did not
     * @param intrinsicAttributes the function attributes that were stripped from each intrinsic
     * @param lasting the attributes that were stripped from the parameters or the result of an intrinsic
     */
    public record Outcome(
            List<Replacement> unmatched, SortedMap<String, List<String>> intrinsicAttributes, Set<String> lasting) {}

    private Rewriter(IrModule module, Rules rules) {
        this.module = module;
        this.rules = rules;
        List<String> dead = new ArrayList<>();
        module.attributeGroups().forEach((number, attributes) -> {
            List<String> kept = attributes.stream()
                    .filter(attribute -> !rules.attributes().contains(AttributeGroup.key(attribute)))
                    .toList();
            groups.put(number, kept);
            if (kept.isEmpty()) {
                // llvm-as rejects an empty attribute group, so remove the group and every reference to it.
                dead.add(" " + number + "\\b");
            }
        });
        rules.metadata().forEach(kind -> dead.add(",? !" + Pattern.quote(kind) + " !\\d+"));
        references = dead.isEmpty() ? null : Pattern.compile(String.join("|", dead));
        for (ModuleFlag flag : module.flags()) {
            if (rules.moduleFlags().contains(flag.key())
                    || rules.moduleFlags().contains(module.requirements().getOrDefault(flag.node(), flag.key()))) {
                strippedNodes.add(flag.node());
            }
        }
    }

    /** Rewrites a module with no time limit. */
    public static void rewrite(Path source, Path target, Rules rules) throws IOException {
        Outcome unused = rewrite(source, target, rules, ChronoUnit.FOREVER.getDuration());
    }

    /** Rewrites a module. The replacements throw {@link Replacer.Runaway} once the time is up. */
    public static Outcome rewrite(Path source, Path target, Rules rules, Duration limit) throws IOException {
        Rewriter rewriter = new Rewriter(IrModule.read(source), rules);
        Replacer replacer = new Replacer(rules.replacements(), limit);
        Lines.Edit lines = line -> {
            // The module's ID is the path that the tool was given, and no part of the module.
            String stripped = line.startsWith("; ModuleID = ") ? null : rewriter.strip(line);
            return stripped == null ? null : replacer.line(stripped);
        };
        Lines.TableEdit tables = line -> {
            rewriter.stripTable(line, limit);
            replacer.longLine(line);
        };
        Lines.edit(
                source,
                target,
                lines,
                rules.replacements().isEmpty() && rules.metadata().isEmpty() ? null : tables);
        return new Outcome(replacer.unmatched(), rewriter.intrinsicAttributes, rewriter.lasting);
    }

    /**
     * Strips metadata attachments from a large table's line. They follow the value, so only text after the last quote
     * is searched.
     */
    private void stripTable(Path line, Duration limit) throws IOException {
        if (references != null && !rules.metadata().isEmpty()) {
            Pattern attachments = Pattern.compile("(?:" + references + ")(?=[^\"]*+$)");
            new Replacer(List.of(new Replacement(attachments, "", true)), limit).longLine(line);
        }
    }

    private @Nullable String strip(String line) {
        if (line.startsWith("attributes #")) {
            String number = AttributeGroup.number(line);
            List<String> kept = groups.getOrDefault(number, List.of());
            return kept.isEmpty() ? null : AttributeGroup.line(number, kept);
        }
        if (NamedMetadata.isOne(line)) {
            return rules.metadata().contains(NamedMetadata.name(line))
                    ? null
                    : NamedMetadata.without(line, strippedNodes);
        }
        if (line.startsWith("!")) {
            return line;
        }
        String rest = rules.attributes().isEmpty() ? line : stripKeywords(line);
        boolean mayRefer = rest.indexOf('#') >= 0
                || (rest.indexOf('!') >= 0 && !rules.metadata().isEmpty());
        return references != null && mayRefer ? Syntax.deleteOutsideStrings(rest, references) : rest;
    }

    /** Strips the attributes of parameters and results, which are written inline and not in an attribute group. */
    private String stripKeywords(String line) {
        SymbolLine declared = line.startsWith("declare ") ? SymbolLine.parse(line) : null;
        if (declared == null || !declared.name().startsWith("llvm.")) {
            return InlineAttributes.without(line, rules.attributes(), name -> {});
        }
        int number = line.lastIndexOf(" #");
        List<String> stripped = module.attributeGroups().getOrDefault(line.substring(number + 1), List.of()).stream()
                .map(AttributeGroup::key)
                .filter(rules.attributes()::contains)
                .toList();
        if (!stripped.isEmpty()) {
            intrinsicAttributes.put(declared.name(), stripped);
        }
        return InlineAttributes.without(line, rules.attributes(), lasting::add);
    }
}
