package dev.tieout.reconcile.internal.warehouse;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.Aligned;

/**
 * A condition as two SQL expressions of one type. Where neither is NULL, they are equal exactly if Tieout finds the cells
 * equal. Cells that Tieout finds equal are NULL on both sides or on neither, so a key is left to Tieout whole or not at all.
 */
record Key(String source1, String source2) {
    /** Leaves every row to Tieout. */
    static final Key NONE = new Key("CAST(NULL AS INTEGER)", "CAST(NULL AS INTEGER)");

    private static final int FEWEST_DECIMALS = 4;
    private static final int MOST_DECIMALS = 8;

    /** The types must be ones that {@link Aligned} compares. */
    static Key of(Term source1, Term source2) {
        return new Key(toward(source1, source2), toward(source2, source1));
    }

    String of(Side side) {
        return side.number() == 1 ? source1 : source2;
    }

    private static String toward(Term own, Term other) {
        if (own.type() == other.type()) {
            // A union would take the larger scale, at which the other side's 38 digits may not fit.
            boolean finer = own.type() == ColumnType.NUMBER && !own.isPostgres() && own.scale() > other.scale();
            return finer ? own.atScale(other.scale()) : own.finite();
        }
        if (own.type().isNumeric() && other.type().isNumeric()) {
            return own.units(Math.min(MOST_DECIMALS, Math.max(FEWEST_DECIMALS, Math.max(own.scale(), other.scale()))));
        }
        return switch (own.type()) {
            case NUMBER -> own.digits();
            case DATE -> own.midnight();
            default -> own.finite();
        };
    }
}
