package dev.tieout.close;

import dev.tieout.match.ColumnRoles;
import dev.tieout.reconcile.internal.CarryForward;
import dev.tieout.reconcile.internal.RoleInference;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One side's rows for a period, less those that an earlier statement already had. */
final class NewRows {
    final ColumnTable table;
    final int repeated;

    private final PeriodClose previous;
    private final int side;
    private final ColumnTable given;
    private final ColumnRoles roles;

    NewRows(PeriodClose previous, CarryForward carry, int side, Table rows, Map<String, BigDecimal> closedAt) {
        this.previous = previous;
        this.side = side;
        this.given = ColumnTable.of(rows);
        this.roles = previous.reconciliation().roles();
        BitSet dropped = overlap(carry.alreadyCounted(side, given), closedAt);
        this.repeated = dropped.cardinality();
        this.table = repeated == 0 ? given : given.take(Rows.where(given.rowCount(), row -> !dropped.get(row)));
    }

    /** Returns the balances that a table's file gives, by currency: the first opening ones, or the last closing ones. */
    static Map<String, BigDecimal> balancesOf(Table rows, Function<Table, Optional<BigDecimal>> balance) {
        ColumnTable table = ColumnTable.of(rows);
        Map<String, BigDecimal> amounts = new TreeMap<>();
        table.balances().stream()
                .collect(Collectors.groupingBy(statement -> Snapshot.currencyKey(statement.currency())))
                .forEach(
                        (currency, statements) -> balance.apply(table.withFacts(null, List.of(), List.of(), statements))
                                .ifPresent(amount -> amounts.put(currency, amount)));
        return amounts;
    }

    private BitSet overlap(BitSet known, Map<String, BigDecimal> closedAt) {
        Map<String, BigDecimal> opening = balancesOf(given, Table::openingBalance);
        Table before = Snapshot.of(previous.reconciliation()).side(side);
        long daysBetween = Doubts.daysBetween(before, given);
        if (given.period()
                .filter(period -> !period.last().isAfter(previous.last()))
                .isPresent()) {
            throw refusal("it ends on " + given.period().orElseThrow().last() + ", before this period begins.");
        }
        BitSet older = datedBefore(previous.first());
        older.andNot(known);
        if (!opening.isEmpty() && !closedAt.isEmpty()) {
            // The balances tell which rows were counted: those that lead from the file's opening to the last closing.
            BitSet all = (BitSet) known.clone();
            all.or(older);
            List<BitSet> readings = daysBetween < 0 || dates().isPresent()
                    ? List.of(known, new BitSet(), all)
                    : List.of(new BitSet(), known, all);
            return readings.stream()
                    .filter(rows -> leadsFrom(opening, rows, closedAt))
                    .findFirst()
                    .orElseThrow(() -> refusal("it opens at " + SideAmounts.describe(opening) + ", but "
                            + previous.terms() + " closed at " + SideAmounts.describe(closedAt)
                            + ", and the rows that both have do not bridge that. A statement is missing."));
        }
        if (daysBetween > 0) {
            throw refusal("it starts on " + given.period().orElseThrow().first() + ", but the last one ended on "
                    + before.period().orElseThrow().last() + ". A statement is missing.");
        }
        // Without a date in the row, next month's rent equals last month's.
        if (dates().isEmpty() && daysBetween == 0) {
            return new BitSet();
        }
        if (!known.isEmpty() && !older.isEmpty()) {
            throw refusal(
                    "it repeats rows of " + previous.terms() + ", and has " + Wording.count(older.cardinality(), "row")
                            + " from before then, which may have been counted too. Leave out the rows of earlier periods.");
        }
        return known;
    }

    private boolean leadsFrom(Map<String, BigDecimal> opening, BitSet rows, Map<String, BigDecimal> closedAt) {
        boolean isOne = opening.size() == 1
                && closedAt.size() == 1
                && (opening.containsKey("")
                        || closedAt.containsKey("")
                        || opening.keySet().equals(closedAt.keySet()));
        String amount = RoleInference.nameIn(side, roles.amount().orElseThrow());
        return opening.entrySet().stream().allMatch(start -> {
            BigDecimal end = isOne
                    ? closedAt.values().iterator().next()
                    : closedAt.getOrDefault(start.getKey(), BigDecimal.ZERO);
            int[] own = rows.stream()
                    .filter(row -> isOne
                            || roles.currency().isEmpty()
                            || Snapshot.currencyKey(given.column(RoleInference.nameIn(
                                                    side, roles.currency().get()))
                                            .text(row))
                                    .equals(start.getKey()))
                    .toArray();
            return start.getValue()
                            .add(given.select(amount).take(own).sum(amount))
                            .compareTo(end)
                    == 0;
        });
    }

    private Optional<Column> dates() {
        return roles.date()
                .map(columns -> given.column(RoleInference.nameIn(side, columns), "source" + (side + 1)))
                .or(() -> given.columns().stream()
                        .filter(column -> column.type().isTemporal())
                        .findFirst())
                .filter(column -> column.type().isTemporal());
    }

    private BitSet datedBefore(LocalDate day) {
        BitSet rows = new BitSet();
        dates().ifPresent(dates -> IntStream.range(0, dates.size())
                .filter(row -> !dates.isNull(row)
                        && Values.day(dates.present(row), ZoneOffset.UTC).isBefore(day))
                .forEach(rows::set));
        return rows;
    }

    private TieoutException refusal(String why) {
        return new TieoutException(
                Code.ACTION_REFUSED, given.name().orElse("source" + (side + 1)) + " does not follow on: " + why);
    }
}
