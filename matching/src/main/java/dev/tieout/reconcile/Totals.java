package dev.tieout.reconcile;

import static java.util.Objects.requireNonNull;

import dev.tieout.reconcile.internal.Bridge;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;

/**
 * The bridge between the two sources' totals of an amount. The difference is what matches absorbed, plus source1's rows
 * that are not Matched, minus source2's. NULL amounts add nothing.
 */
public final class Totals {
    private final Bridge bridge;
    private final Table overall;

    Totals(Bridge bridge) {
        this.bridge = bridge;
        this.overall = bridge.overall();
    }

    /** Returns source1's total. */
    public BigDecimal source1() {
        return figure(Bridge.total(1));
    }

    /** Returns source2's total. */
    public BigDecimal source2() {
        return figure(Bridge.total(2));
    }

    /** Returns the total of source1's rows with this status. */
    public BigDecimal source1(Status status) {
        return figure(Bridge.part(status, 1));
    }

    /** Returns the total of source2's rows with this status. */
    public BigDecimal source2(Status status) {
        return figure(Bridge.part(status, 2));
    }

    /** Returns source1's total minus source2's. */
    public BigDecimal difference() {
        return figure(Bridge.DIFFERENCE);
    }

    /** Returns the part of the difference that lies inside matches: source1's Matched total minus source2's. */
    public BigDecimal absorbed() {
        return figure(Bridge.ABSORBED);
    }

    /** Returns the bridge for each value of a column that both sources have, such as the currency. */
    public Table by(String column) {
        return by(column, column);
    }

    /**
     * Returns the bridge for each value, in ascending order with NULL last. The columns are the group, SOURCE1, SOURCE2,
     * DIFFERENCE, ABSORBED, and each status for each source: OPEN_1, OPEN_2, MATCHED_1 and so on.
     */
    public Table by(String source1Column, String source2Column) {
        return bridge.by(source1Column, source2Column);
    }

    /** Returns a row for each status and one for the total, with the columns Amount, source1, source2 and Difference. */
    public Table toTable() {
        Table.Builder table = Table.builder()
                .column("Amount", ColumnType.TEXT)
                .column("source1", ColumnType.NUMBER)
                .column("source2", ColumnType.NUMBER)
                .column("Difference", ColumnType.NUMBER);
        for (Status status : Status.inReportOrder()) {
            table.row(
                    status.label(),
                    source1(status),
                    source2(status),
                    source1(status).subtract(source2(status)));
        }
        return table.row("Total", source1(), source2(), difference()).build();
    }

    private BigDecimal figure(String column) {
        return requireNonNull(overall.row(0).number(column));
    }

    @Override
    public String toString() {
        return toTable().toString();
    }
}
