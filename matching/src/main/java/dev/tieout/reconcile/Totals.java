package dev.tieout.reconcile;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.ColumnPair;
import dev.tieout.reconcile.internal.Bridge;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The bridge between the two sources' totals of an amount. The difference is what matches absorbed, plus source1's rows
 * that are not Matched, minus source2's. NULL amounts add nothing. A source that the spec negates has its sign changed.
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

    /** Returns the part of {@link #absorbed()} that a pass's tolerance, or a rule's comparison of one pair, admitted. */
    public BigDecimal tolerated() {
        return figure(Bridge.TOLERANCE);
    }

    /** Returns the part of {@link #absorbed()} that was adjusted as this. */
    public BigDecimal adjusted(Adjustment kind) {
        return figure(kind.name());
    }

    /** Returns the rest of {@link #absorbed()}. Differences of opposite signs cancel here, but not in the verdict. */
    public BigDecimal unexplained() {
        return figure(Bridge.UNEXPLAINED);
    }

    /** Returns the bridge for each value of a column that both sources have, such as the currency. */
    public Table by(String column) {
        return by(column, column);
    }

    /**
     * Returns the bridge for each value, in ascending order with NULL last. The columns are the group, SOURCE1, SOURCE2,
     * DIFFERENCE, ABSORBED, and each status for each source: OPEN_1, OPEN_2, MATCHED_1 and so on. Then come the parts
     * of ABSORBED: TOLERANCE, FEE, EXCHANGE, ROUNDING, WRITE_OFF, UNEXPLAINED, and OTHER_GROUPS for rows whose match agrees
     * but lies in several groups. Spellings that the spec matches as equal are one group.
     */
    public Table by(String source1Column, String source2Column) {
        return bridge.by(new ColumnPair(source1Column, source2Column));
    }

    /** Returns the whole bridge as one row, in the columns that {@link #by(String, String)} gives each group. */
    public Table figures() {
        return overall;
    }

    /**
     * Returns a row for each status, one for the total, and, unless the Matched difference is all within
     * tolerance, one for each part of it that is not zero. The
     * columns are Amount, source1, source2 and Difference.
     */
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
        table.row("Total", source1(), source2(), difference());
        Map<String, BigDecimal> parts = new LinkedHashMap<>(Map.of("Within tolerance", tolerated()));
        Arrays.stream(Adjustment.values()).forEach(kind -> parts.put(kind.label(), adjusted(kind)));
        parts.put("Unexplained", unexplained());
        parts.values().removeIf(part -> part.signum() == 0);
        if (parts.size() == 1 && tolerated().signum() != 0) {
            return table.build();
        }
        parts.forEach((label, part) -> table.row("Matched: " + label, null, null, part));
        return table.build();
    }

    private BigDecimal figure(String column) {
        return requireNonNull(overall.row(0).number(column));
    }

    @Override
    public String toString() {
        return toTable().toString();
    }
}
