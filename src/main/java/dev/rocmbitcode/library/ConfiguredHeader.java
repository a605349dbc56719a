package dev.rocmbitcode.library;

import java.nio.file.Path;

/**
 * A public header that is made from a template.
 *
 * @param name its path below {@code include/}
 * @param bytes its content, with one character for each byte
 */
public record ConfiguredHeader(String name, Path template, String bytes) {}
