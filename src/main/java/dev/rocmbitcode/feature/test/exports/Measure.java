package dev.rocmbitcode.feature.test.exports;

/** A figure that the report and the comparison show for each export. */
public enum Measure {
    CODE("Code"),
    VGPRS("VGPRs"),
    SGPRS("SGPRs"),
    SCRATCH("Scratch"),
    LDS("LDS"),
    OCCUPANCY("Occupancy");

    private final String title;

    Measure(String title) {
        this.title = title;
    }

    public long of(Costs.Cost cost) {
        return switch (this) {
            case CODE -> cost.usage().codeBytes();
            case VGPRS -> cost.usage().vgprs();
            case SGPRS -> cost.usage().sgprs();
            case SCRATCH -> cost.usage().scratchBytes();
            case LDS -> cost.ldsBytes();
            case OCCUPANCY -> cost.occupancy();
        };
    }

    @Override
    public String toString() {
        return title;
    }
}
