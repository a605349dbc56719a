package dev.rocmbitcode.engine;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Keeps one component of a {@link Task}, or every component of some type, out of the cache key. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface Unkeyed {
    /** Why a result stays right when the value changes. */
    String value();
}
