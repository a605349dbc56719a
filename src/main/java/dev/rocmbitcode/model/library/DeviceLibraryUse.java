package dev.rocmbitcode.model.library;

/** What becomes of a library's calls of ocml, ockl and OpenCL's built-in functions. */
public enum DeviceLibraryUse {
    /** What is needed of them goes inside the library. */
    LINK,
    /** They are left to the consumer, as the user has asked. */
    EXTERNAL,
    /** They are left to the consumer, because the toolchain has no device libraries. */
    ABSENT
}
