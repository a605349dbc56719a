package dev.rocmbitcode.maven.session;

import dev.rocmbitcode.build.config.Values;
import dev.rocmbitcode.llvm.toolchain.Requirement;
import java.util.Optional;
import org.apache.maven.artifact.versioning.DefaultArtifactVersion;
import org.apache.maven.artifact.versioning.InvalidVersionSpecificationException;
import org.apache.maven.artifact.versioning.VersionRange;
import org.jspecify.annotations.Nullable;

/** Reads Maven version ranges. */
public final class VersionRanges {
    private VersionRanges() {}

    /** Parses a range. A bare version means that version or later, as in the Enforcer plugin. */
    public static Requirement parse(String parameter, @Nullable String value) {
        Optional<String> text = Values.text(value);
        if (text.isEmpty()) {
            return Requirement.ANY;
        }
        String spec = text.get().matches("[\\d.]+") ? "[" + text.get() + ",)" : text.get();
        try {
            VersionRange range = VersionRange.createFromVersionSpec(spec);
            if (range.hasRestrictions()) {
                return new Requirement(spec, version -> range.containsVersion(new DefaultArtifactVersion(version)));
            }
        } catch (InvalidVersionSpecificationException e) {
            // Reported below, with what is expected.
        }
        throw Values.invalid(parameter, spec, "a version range such as [6.2,8), or the least version, such as 6.2.");
    }
}
