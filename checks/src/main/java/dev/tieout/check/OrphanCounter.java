package dev.tieout.check;

import dev.tieout.check.internal.Aliased;
import dev.tieout.check.internal.Membership;
import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.source.internal.SpelledValues;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows whose key another table lacks. One database does that by itself. Across two, or where the types differ
 * and each database would convert them in its own way, the distinct keys are fetched and compared here.
 */
final class OrphanCounter implements RowCounter {
    private final RowRequirement.References references;
    private final KeyRows keys;
    private final KeyRows parents;
    private final AggregateReader reader;
    private final List<Reading> readings;
    private @Nullable ColumnTable fetchedOrphans;

    OrphanCounter(RowRequirement.References references, KeyRows keys, KeyRows parents, AggregateReader reader) {
        this.references = references;
        this.keys = keys;
        this.parents = parents;
        this.reader = reader;
        for (int i = 0; i < keys.columns().size(); i++) {
            SpelledValues.requireComparable(
                    references.columns().get(i),
                    keys.columns().get(i),
                    "what it refers to",
                    parents.columns().get(i));
        }
        Side side = keys.side();
        boolean inDatabase =
                side.source().equals(parents.side().source()) && types(keys).equals(types(parents));
        this.readings = inDatabase
                ? List.of(
                        new Reading.Count(side, Reading.Count.EVERY_ROW),
                        new Reading.Count(
                                side,
                                ConditionCounter.nullIfAnyIs(keys.columns().stream()
                                        .map(SqlColumn::sql)
                                        .toList())),
                        new Reading.Subquery(side, SqlPart.of("COUNT(*)"), fromOrphans()))
                : List.of();
    }

    private static List<ColumnType> types(KeyRows rows) {
        return rows.columns().stream().map(SqlColumn::type).toList();
    }

    private SqlPart fromOrphans() {
        List<SqlPart> own = keys.names();
        return SqlPart.of(
                "FROM {} LEFT JOIN (SELECT DISTINCT {} {}) AS \"tieout_parents\" ON {} WHERE {} IS NULL AND {}",
                keys.rows(),
                Aliased.list("parent", parents.exactValues()),
                parents.side().from(),
                SqlPart.join(" AND ", own.size(), i -> SqlPart.of("{} = {}", own.get(i), Aliased.name("parent", i))),
                Aliased.name("parent", 0),
                KeyRows.arePresent(own));
    }

    @Override
    public List<Reading> readings() {
        return readings;
    }

    @Override
    public Tally count(Findings findings) {
        if (readings.isEmpty()) {
            return Heap.guard(reader.job().options(), () -> compareFetched(findings));
        }
        long[] counts = reader.counts(readings, findings);
        return new Tally(counts[0], counts[1], counts[2]);
    }

    private Tally compareFetched(Findings findings) {
        int width = keys.columns().size();
        ColumnTable own = reader.fetch(keys.counted(), keys.side(), findings);
        Heap.hold(own);
        ColumnTable others = reader.fetch(
                SqlPart.of("SELECT DISTINCT {} FROM {}", parents.listed(), parents.rows()), parents.side(), findings);
        Heap.hold(others);
        ColumnTable judged = own.take(Rows.where(
                own.rowCount(),
                row -> IntStream.range(0, width).noneMatch(i -> own.column(i).isNull(row))));
        BitSet found = Membership.of(
                judged.columns().subList(0, width), others.columns(), references.columns()::get, reader.job());
        ColumnTable orphans = judged.take(Rows.where(judged.rowCount(), row -> !found.get(row)));
        fetchedOrphans = orphans;
        return new Tally(rowsOf(own), rowsOf(judged), rowsOf(orphans));
    }

    private static long rowsOf(ColumnTable counted) {
        return counted.sum("tieout_rows").longValueExact();
    }

    @Override
    public SqlPart failing(int rows, Findings findings) {
        ColumnTable orphans = fetchedOrphans;
        if (orphans == null) {
            SqlPart query = SqlPart.of("SELECT DISTINCT {} {}", keys.listed(), fromOrphans());
            return keys.isAmong(keys.first(query, rows, reader, findings));
        }
        int[] order = RowOrder.ascending(orphans.columns()).sorted(orphans.rowCount());
        return keys.isAmong(orphans.take(Arrays.copyOf(order, Math.min(rows, order.length))));
    }

    @Override
    public List<SqlColumn> keys() {
        return keys.columns();
    }

    @Override
    public String fault() {
        return "whose " + String.join(", ", references.columns()) + " is not in "
                + String.join(", ", references.referenceColumns()) + " of "
                + references.reference().table()
                + parents.side().shownFilter("reference filter");
    }
}
