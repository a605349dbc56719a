package dev.rocmbitcode.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** How many rounds each fault gets, what chance decides in them, and the record of how they ended. */
record Campaign(int kills, long seed, Path record) {

    static Campaign configured() {
        return new Campaign(
                Integer.getInteger("faults.rounds", 3), Long.getLong("faults.seed", 1), Path.of("target/faults.tsv"));
    }

    /** The rounds of a fault that gets so many for every 50 kills, and at least one. */
    int rounds(int perFiftyKills) {
        return Math.max(1, kills * perFiftyKills / 50);
    }

    /** Each fault has its own sequence, so that it can be repeated alone. */
    Random random(String fault) {
        return new Random(seed * 1_000_003 + fault.hashCode());
    }

    /** Counts a round whose checks have all passed. */
    void count(String fault, String outcome) throws IOException {
        Files.writeString(record, fault + "\t" + outcome + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
