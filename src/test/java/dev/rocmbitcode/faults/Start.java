package dev.rocmbitcode.faults;

import java.io.IOException;
import java.util.List;
import java.util.Random;

/** What a build that meets a fault starts from. In this order, each can follow a finished build of the one before. */
enum Start {
    COLD("cold"),
    INCREMENTAL("incremental"),
    RESTORING("cache-restoring");

    private final String words;

    Start(String words) {
        this.words = words;
    }

    static Start of(int round) {
        return List.of(values()).get(round % values().length);
    }

    void prepare(Checkout checkout, Random random) throws IOException {
        if (this != RESTORING) {
            checkout.emptyCache();
            checkout.moveTo(checkout.revision().other(random));
        }
        if (this != INCREMENTAL) {
            checkout.clean();
        }
    }

    @Override
    public String toString() {
        return words;
    }
}
