package dev.rocmbitcode.ir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Strips attributes, module flags and metadata by their structure, and then applies replacements as text. */
public final class Rewriter {
    private final Rules rules;
    private final Map<String, List<String>> groups = new HashMap<>();
    private final Set<String> strippedNodes = new HashSet<>();
    private final Set<Replacement> unmatched = new LinkedHashSet<>();
    private final @Nullable Pattern references;

    /**
     * What to change.
     *
     * @param metadata named metadata such as {@code llvm.ident}, or kinds of attachment such as {@code tbaa}
     */
    public record Rules(
            Set<String> attributes, Set<String> moduleFlags, Set<String> metadata, List<Replacement> replacements) {

        public static final Rules NONE = new Rules(Set.of(), Set.of(), Set.of(), List.of());

        public boolean changeNothing() {
            return attributes.isEmpty() && moduleFlags.isEmpty() && metadata.isEmpty() && replacements.isEmpty();
        }
    }

    private Rewriter(IrModule module, Rules rules) {
        this.rules = rules;
        List<String> dead = new ArrayList<>();
        module.attributeGroups().forEach((number, attributes) -> {
            List<String> kept = attributes.stream()
                    .filter(attribute -> !rules.attributes().contains(AttributeGroup.key(attribute)))
                    .toList();
            groups.put(number, kept);
            if (kept.isEmpty()) {
                // llvm-as refuses an empty group, so it goes with every reference to it.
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
        rules.replacements().stream().filter(rule -> !rule.optional()).forEach(unmatched::add);
    }

    /** Rewrites a module, and gives the replacements that had to match and did not. */
    public static List<Replacement> rewrite(Path source, Path target, Rules rules) throws IOException {
        Rewriter rewriter = new Rewriter(IrModule.read(source), rules);
        Lines.edit(source, target, !rules.replacements().isEmpty(), line -> {
            // The module's ID is the path that llvm-dis was given, and no part of the module.
            String stripped = line.startsWith("; ModuleID = ") ? null : rewriter.strip(line);
            return stripped == null ? null : rewriter.replace(stripped);
        });
        return List.copyOf(rewriter.unmatched);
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
        boolean mayRefer = line.indexOf('#') >= 0
                || (line.indexOf('!') >= 0 && !rules.metadata().isEmpty());
        return references != null && mayRefer ? Syntax.deleteOutsideStrings(line, references) : line;
    }

    private String replace(String line) {
        String result = line;
        for (Replacement rule : rules.replacements()) {
            Matcher match = rule.pattern().matcher(result);
            if (match.find()) {
                unmatched.remove(rule);
                result = match.replaceAll(rule.with());
            }
        }
        return result;
    }
}
