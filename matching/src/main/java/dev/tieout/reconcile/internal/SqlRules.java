package dev.tieout.reconcile.internal;

import dev.tieout.dialect.SqlPart;
import dev.tieout.filter.Field;
import dev.tieout.query.internal.ConditionColumns;
import dev.tieout.source.InMemorySource;
import dev.tieout.source.internal.Fragment;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RowOrder.Ranks;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.text.Names;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Evaluates a SQL condition between distinct keys, which go by their place in ascending order. The database returns
 * only each key's smallest link, so the links are never all held, however many there are.
 */
public final class SqlRules implements RuleCondition {
    static final SqlPart PLACE = SqlPart.quoted("Tieout key");
    static final SqlPart LINK = SqlPart.quoted("Tieout link");

    /** Runs a statement that reads each scope's distinct keys under the scope's name, and gives PLACE and LINK. */
    interface Engine {
        /** Returns, for each distinct key of the first scope, the place of its link in the last scope, or -1. */
        int[] links(SqlPart statement, List<DistinctKeys> scopes);
    }

    /** A scope's distinct keys, in ascending order. */
    record DistinctKeys(RuleScope scope, Ranks ranks) {
        static DistinctKeys of(RuleScope scope) {
            return new DistinctKeys(
                    scope, Ranks.of(scope.table().columns(), scope.table().rowCount()));
        }

        ColumnTable table() {
            return scope.table().take(ranks.examples());
        }
    }

    private final ConditionColumns condition;
    private final Engine engine;
    private final Job job;

    SqlRules(String condition, Engine engine, Job job) {
        this.condition = new ConditionColumns(condition);
        this.engine = engine;
        this.job = job;
    }

    public static Field field(ConditionColumns.Column column) {
        return switch (column.side()) {
            case SOURCE1 -> Field.source1(column.name());
            case SOURCE2 -> Field.source2(column.name());
            case UNQUALIFIED -> Field.of(column.name());
        };
    }

    static Engine inMemory(InMemorySource source, Job job) {
        return (statement, scopes) -> {
            Map<String, Table> tables = new HashMap<>();
            for (DistinctKeys keys : scopes) {
                Table numbered = Heap.guard(() -> keys.table()
                        .with("Tieout key", ResultRows.numbers(Rows.upTo(keys.ranks.examples().length), -1)));
                Heap.hold(numbered);
                tables.put(keys.scope.name(), numbered);
            }
            ColumnTable found =
                    ColumnTable.of(source.execute(statement.guard(source.dialect()), tables, job.remainingOptions())
                            .table());
            int[] links = Rows.filled(scopes.get(0).ranks.examples().length, -1);
            for (int row = 0; row < found.rowCount(); row++) {
                links[place(found.column(0), row)] = place(found.column(1), row);
            }
            return links;
        };
    }

    static int place(Column places, int row) {
        return places.isNull(row) ? -1 : ((WordColumn) places).decimal(row).intValueExact();
    }

    @Override
    public BitSet matching(RuleScope scope) {
        DistinctKeys keys = DistinctKeys.of(scope);
        int[] links = links(
                SqlPart.of(
                        "SELECT {}, {} AS {} FROM " + scope.name() + " WHERE {}",
                        PLACE,
                        PLACE,
                        LINK,
                        sql(scope, scope)),
                List.of(keys));
        BitSet items = new BitSet();
        for (int item = 0; item < scope.rows().length; item++) {
            items.set(item, links[keys.ranks.ofRow()[item]] >= 0);
        }
        return items;
    }

    @Override
    public int[] firstLinks(RuleScope left, RuleScope right) {
        int leftCount = left.rows().length;
        int[] first = new int[leftCount + right.rows().length];
        List<DistinctKeys> keys = job.map(2, first.length, side -> DistinctKeys.of(side == 0 ? left : right));
        for (int side = 0; side < 2; side++) {
            DistinctKeys own = keys.get(side);
            DistinctKeys other = keys.get(1 - side);
            SqlPart ownPlace = SqlPart.of(own.scope.name() + ".{}", PLACE);
            SqlPart statement = SqlPart.of(
                    "SELECT {} AS {}, MIN(" + other.scope.name()
                            + ".{}) AS {} FROM source1 JOIN source2 ON {} GROUP BY {}",
                    ownPlace,
                    PLACE,
                    PLACE,
                    LINK,
                    sql(left, right),
                    ownPlace);
            int[] links = links(statement, List.of(own, other));
            for (int item = 0; item < own.scope.rows().length; item++) {
                int link = links[own.ranks.ofRow()[item]];
                first[side * leftCount + item] =
                        link < 0 ? -1 : (1 - side) * leftCount + other.ranks.examples()[link];
            }
        }
        return first;
    }

    /** A statement's tables and its result are dropped when it ends, so they do not count against the next one. */
    private int[] links(SqlPart statement, List<DistinctKeys> scopes) {
        int[] links = Heap.slice(job.options(), () -> engine.links(statement, scopes));
        Heap.reserve(4L * links.length);
        return links;
    }

    /** Returns the condition with each column spelled as its source has it. */
    private SqlPart sql(RuleScope left, RuleScope right) {
        DigitColumns digits = new DigitColumns();
        String exact = condition.replaceColumns(column -> {
            RuleScope scope = column.side() == ConditionColumns.Side.SOURCE2 ? right : left;
            List<String> names = scope.table().columnNames();
            int index = Names.resolve(names, column.name(), scope.name());
            return digits.mark(
                    scope.name() + "." + Names.quote(names.get(index)),
                    scope.table().column(index));
        });
        return Fragment.of(digits.spelled(exact), ConditionColumns.DIALECT).sql();
    }
}
