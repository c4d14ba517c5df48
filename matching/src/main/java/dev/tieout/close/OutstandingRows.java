package dev.tieout.close;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.Pass;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.RowStatus;
import dev.tieout.reconcile.internal.CarryForward;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Row;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The list of a close's outstanding rows. */
final class OutstandingRows {
    private OutstandingRows() {}

    static Table of(CloseTerms terms, Reconciliation reconciliation, UnaryOperator<String> currencyOf) {
        Table.Builder table = Table.builder().column("ID", ColumnType.NUMBER);
        Stream.of("SIDE", "STATUS", "REFERENCE").forEach(name -> table.column(name, ColumnType.TEXT));
        table.column("DATE", ColumnType.DATE)
                .column("AGE_DAYS", ColumnType.NUMBER)
                .column("AMOUNT", ColumnType.NUMBER)
                .column("CURRENCY", ColumnType.TEXT)
                .column("NOTE", ColumnType.TEXT);
        Snapshot rows = Snapshot.of(reconciliation);
        ColumnRoles roles = reconciliation.roles();
        Pass first = reconciliation.details().spec().passes().get(0);
        ColumnPair reference = new ColumnPair(
                first.conditions().get(0).source1(), first.conditions().get(0).source2());
        TreeMap<Long, LocalDate> periods = new TreeMap<>(terms.earlierPeriods());
        int negated = rows.negatedSide();
        for (int row : new CarryForward(reconciliation).rows()) {
            RowStatus status = reconciliation.row(rows.id(row));
            int side = rows.sideOf(row);
            Row cells = rows.side(side).row(row - side * rows.side(0).rowCount());
            Function<ColumnPair, String> own = columns -> RoleInference.nameIn(side, columns);
            LocalDate date = roles.date()
                    .map(own)
                    .map(cells::value)
                    .map(value -> Values.day(value, first.zone()))
                    .orElse(null);
            LocalDate since = date != null
                    ? date
                    : Optional.ofNullable(periods.ceilingEntry(status.id()))
                            .map(Map.Entry::getValue)
                            .orElse(terms.last());
            BigDecimal amount = cells.number(own.apply(roles.amount().orElseThrow()));
            table.row(
                    status.id(),
                    "source" + (side + 1),
                    status.status().label(),
                    cells.text(own.apply(reference)),
                    date,
                    ChronoUnit.DAYS.between(since, terms.last()),
                    amount == null || side != negated ? amount : amount.negate(),
                    CloseStatement.orNull(currencyOf.apply(Snapshot.currencyKey(
                            roles.currency().map(own).map(cells::text).orElse(null)))),
                    CloseStatement.orNull(status.note()));
        }
        return table.build();
    }
}
