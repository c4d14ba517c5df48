package dev.tieout.reconcile.internal.warehouse;

import static dev.tieout.reconcile.internal.warehouse.Side.join;
import static dev.tieout.reconcile.internal.warehouse.Side.list;

import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.SqlPart;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The one statement that counts exact pairs and fetches the rest, as distinct rows with their numbers of copies.
 *
 * <p>Its columns are PART, COPIES, source1's columns and source2's. A row of part 1 or 2 belongs to that source. Part 0 has
 * the counted pairs in COPIES, and parts -1 and -2 each source's number of rows.
 */
record SettlingQuery(List<Side> sides, List<Key> keys) {
    static final int PAIRS = 0;

    /**
     * Of a key whose counts differ, this many pairs are fetched at most, so that the surplus can be explained. The engine
     * pairs equal keys in the order of their rows' cells, so the pairs that are only counted are the first in that order.
     */
    private static final int PAIRS_KEPT = 10;

    GuardedSql sql() {
        Side first = sides.get(0);
        Side second = sides.get(1);
        String steps = String.join(",\n", keyed(first), keyed(second), tally(), unsettled(), rest(first), rest(second));
        String parts = String.join(
                "\nUNION ALL ",
                fetched(first),
                fetched(second),
                figure(PAIRS, "counted"),
                figure(-1, "rows1"),
                figure(-2, "rows2"));
        return SqlPart.of("WITH {},\n{},\n" + steps + "\n" + parts, first.rows(), second.rows())
                .guard(first.query().dialect());
    }

    private String keyed(Side side) {
        return side.step("keyed") + " AS (SELECT " + list(side.width(), i -> "c" + i) + ", "
                + list(keys.size(), i -> keys.get(i).of(side) + " AS k" + i) + ", 1 AS present FROM "
                + side.step("rows") + ")";
    }

    private String tally() {
        String names = list(keys.size(), i -> "k" + i);
        return String.format(
                Locale.ROOT,
                """
                "tieout_tally" AS (SELECT %1$s, SUM(in1) AS n1, SUM(in2) AS n2 FROM (
                  SELECT %1$s, 1 AS in1, 0 AS in2 FROM %2$s UNION ALL SELECT %1$s, 0, 1 FROM %3$s) u GROUP BY %1$s)""",
                names,
                sides.get(0).step("keyed"),
                sides.get(1).step("keyed"));
    }

    /** Keeps the keys whose counts differ. All others fold into one row without a key, so that this step is small. */
    private String unsettled() {
        return String.format(
                Locale.ROOT,
                """
                "tieout_unsettled" AS (SELECT %1$s, SUM(n1) AS rows1, SUM(n2) AS rows2,
                  SUM(CASE WHEN %2$s THEN 0 WHEN n1 = n2 THEN n1 ELSE GREATEST(LEAST(n1, n2) - %3$d, 0) END) AS counted
                  FROM "tieout_tally" GROUP BY %4$s)""",
                list(keys.size(), i -> "CASE WHEN n1 <> n2 AND NOT (" + lacksKey() + ") THEN k" + i + " END AS u" + i),
                lacksKey(),
                PAIRS_KEPT,
                positions(keys.size()));
    }

    /**
     * PostgreSQL never runs a FULL JOIN as a nested loop, which takes quadratic time once it has underestimated a query's
     * rows. The COALESCE keeps it from seeing that a LEFT JOIN would do.
     */
    private String rest(Side side) {
        return String.format(
                Locale.ROOT,
                """
                %s AS (SELECT %s, %s, COALESCE(counted, 0) AS skipped, COUNT(*) AS copies
                  FROM %s %s JOIN "tieout_unsettled" ON %s
                  WHERE COALESCE(present, 0) = 1 AND (counted IS NOT NULL OR %s) GROUP BY %s)""",
                side.step("rest"),
                list(side.width(), i -> side.term(i).value() + " AS v" + i),
                list(keys.size(), i -> "u" + i),
                side.step("keyed"),
                side.query().dialect() == Dialect.POSTGRESQL ? "FULL" : "LEFT",
                join(" AND ", keys.size(), i -> "k" + i + " = u" + i),
                lacksKey(),
                positions(side.width() + keys.size() + 1));
    }

    /** The sources have columns of their own, so that the union converts no value. */
    private String fetched(Side side) {
        return String.format(
                Locale.ROOT,
                """
                SELECT %d AS part, LEAST(copies, reached - skipped) AS kept, %s FROM (
                  SELECT %s, skipped, copies, SUM(copies) OVER (PARTITION BY %s ORDER BY %s
                    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS reached FROM %s) r WHERE reached > skipped""",
                side.number(),
                cells(side.number()),
                list(side.width(), i -> "v" + i),
                list(keys.size(), i -> "u" + i),
                list(side.width(), i -> side.term(i).ascending("v" + i)),
                side.step("rest"));
    }

    private String figure(int part, String column) {
        return "SELECT " + part + ", COALESCE(SUM(" + column + "), 0), " + cells(part) + " FROM \"tieout_unsettled\"";
    }

    private String cells(int part) {
        return sides.stream()
                .map(side -> list(
                        side.width(), i -> (side.number() == part ? "v" + i : "NULL") + " AS " + cellName(side, i)))
                .collect(Collectors.joining(", "));
    }

    static String cellName(Side side, int index) {
        return "s" + side.number() + "_" + index;
    }

    private String lacksKey() {
        return join(" OR ", keys.size(), i -> "k" + i + " IS NULL");
    }

    private static String positions(int count) {
        return list(count, i -> Integer.toString(i + 1));
    }
}
