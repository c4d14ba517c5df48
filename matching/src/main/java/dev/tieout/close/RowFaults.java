package dev.tieout.close;

import static java.util.Objects.requireNonNull;

import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.text.Names;
import dev.tieout.table.internal.text.Wording;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** What is wrong with a close's rows, whatever its balances are. */
final class RowFaults {
    private RowFaults() {}

    static List<String> of(Reconciliation reconciliation, LocalDate last) {
        Snapshot rows = Snapshot.of(reconciliation);
        ColumnRoles roles = reconciliation.roles();
        ZoneId zone = reconciliation.details().spec().passes().get(0).zone();
        List<String> faults = new ArrayList<>();
        List<String> unexplained = reconciliation.unexplained().rows().stream()
                .map(row -> requireNonNull(row.text("MATCH_ID")))
                .distinct()
                .toList();
        if (!unexplained.isEmpty()) {
            faults.add("There is an unexplained difference in " + Wording.some("Match Id", unexplained) + ".");
        }
        List<Long> blank = where(rows, roles.amount(), (amounts, row) -> amounts.isNull(row), Status.OPEN);
        if (!blank.isEmpty()) {
            faults.add("There is no amount in " + Wording.some("Open row", blank) + ".");
        }
        List<Long> late = where(
                rows,
                roles.date(),
                (dates, row) -> !dates.isNull(row)
                        && Values.day(dates.present(row), zone).isAfter(last),
                Status.OPEN,
                Status.MATCHED);
        if (!late.isEmpty()) {
            faults.add("The period ends before the date of " + Wording.some("row", late)
                    + ". Leave out what is later, or mark it as a Known Exception.");
        }
        for (int side = 0; side < 2 && roles.currency().isEmpty(); side++) {
            for (String name : rows.currencyColumns(side)) {
                Column column = rows.side(side).column(name);
                if (IntStream.range(0, column.size())
                                .mapToObj(row -> Snapshot.currencyKey(column.text(row)))
                                .filter(key -> !key.isEmpty())
                                .distinct()
                                .limit(2)
                                .count()
                        > 1) {
                    faults.add(
                            "The column " + Names.quote(name) + " of source" + (side + 1)
                                    + " has several currencies, which cannot be added up. Name both sources' currency with MatchSpec.withCurrency.");
                }
            }
        }
        return faults;
    }

    private static List<Long> where(
            Snapshot rows, Optional<ColumnPair> role, BiPredicate<Column, Integer> test, Status... statuses) {
        List<Long> ids = new ArrayList<>();
        for (int side = 0; side < 2 && role.isPresent(); side++) {
            Column column = rows.side(side).column(RoleInference.nameIn(side, role.get()));
            int start = side * rows.side(0).rowCount();
            IntStream.range(0, column.size())
                    .filter(row -> test.test(column, row) && List.of(statuses).contains(rows.status(start + row)))
                    .forEach(row -> ids.add((long) rows.id(start + row)));
        }
        return ids;
    }
}
