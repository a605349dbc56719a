package dev.rocmbitcode.maven.goal;

import dev.rocmbitcode.build.config.LibraryConfig;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a parameter that describes a library. Each {@code <library>} may then set it too, and {@link LibraryConfig} has it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface PerLibrary {}
