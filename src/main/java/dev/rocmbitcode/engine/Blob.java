package dev.rocmbitcode.engine;

/** The content of a file, by its SHA-256. */
record Blob(String digest, long size) {}
