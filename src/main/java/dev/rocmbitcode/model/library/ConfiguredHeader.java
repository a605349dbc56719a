package dev.rocmbitcode.model.library;

import java.nio.file.Path;
import java.util.List;

/**
 * A public header that is made from a template.
 *
 * @param name its path below {@code include/}
 * @param variables those that the template uses, whether or not they are set
 * @param bytes its content, with one character for each byte
 */
public record ConfiguredHeader(String name, Path template, List<String> variables, String bytes) {}
