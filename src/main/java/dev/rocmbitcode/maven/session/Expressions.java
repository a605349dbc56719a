package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.base.error.BuildException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluator;
import org.jspecify.annotations.Nullable;

/** Evaluates {@code ${...}} as Maven does for parameters, but tells an unset property from an absent value. */
public final class Expressions {
    private static final Pattern REFERENCE = Pattern.compile("(?<!\\$)\\$\\{[^}]*}");

    private final PluginParameterExpressionEvaluator evaluator;

    Expressions(MavenSession session, MojoExecution execution) {
        evaluator = new PluginParameterExpressionEvaluator(session, execution);
    }

    public ExpressionEvaluator evaluator() {
        return evaluator;
    }

    /** The first {@code ${...}} reference in a text whose property is not set. */
    Optional<String> unresolved(String text) {
        if (!text.contains("${")) {
            return Optional.empty();
        }
        return REFERENCE
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .flatMap(reference -> {
                    String value = evaluate(reference);
                    return value == null
                            ? Stream.of(reference)
                            : REFERENCE.matcher(value).results().map(MatchResult::group);
                })
                .findFirst();
    }

    @Nullable
    public String evaluate(String text) {
        try {
            Object value = evaluator.evaluate(text);
            return value == null ? null : value.toString();
        } catch (ExpressionEvaluationException e) {
            throw new BuildException("Maven cannot evaluate " + text + ": " + e.getMessage(), e);
        }
    }
}
