package dev.rocmbitcode.feature.compare;

import java.util.List;

/**
 * What a comparison has found, for the log. The texts are Markdown.
 *
 * @param excesses why the limit on growth is not kept, if there is one
 */
public record Outcome(String summary, List<String> leftOut, List<String> excesses) {}
