package dev.rocmbitcode.engine.cache;

/** The content of a file, by its SHA-256. */
public record Blob(String digest, long size) {}
