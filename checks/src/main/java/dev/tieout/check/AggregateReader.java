package dev.tieout.check;

import dev.tieout.check.internal.Statements;
import dev.tieout.dialect.SqlPart;
import dev.tieout.source.Source;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Sends the checks' statements. For a suite it reads ahead, one statement for each table. */
final class AggregateReader {
    /** One more than an ungrouped side may give, so that an expression which is no aggregate fetches no table. */
    private static final OptionalLong TWO_ROWS = OptionalLong.of(2);

    private record Known(ColumnTable value, SentQuery statement) {}

    private final Job job;
    private final Map<Side, Known> known = new HashMap<>();

    AggregateReader(Job job) {
        this.job = job;
    }

    /** Returns the groups, if any, and then the value. An ungrouped side has exactly one row. */
    ColumnTable aggregate(Side side, Findings findings) {
        Known ahead = known.get(side);
        if (ahead != null && !findings.statements.contains(ahead.statement)) {
            findings.statements.add(ahead.statement);
        }
        ColumnTable rows = ahead != null
                ? ahead.value
                : execute(
                        side.query(),
                        side.source(),
                        side.isGrouped() ? OptionalLong.empty() : TWO_ROWS,
                        findings.statements);
        String expression = "The expression '" + side.aggregate().expression() + "' ";
        if (rows.columns().size() != side.aggregate().groups().size() + 1
                || (!side.isGrouped() && rows.rowCount() != 1)) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    expression + "must give one row with one value, but gave "
                            + (rows.rowCount() == 0 ? "none" : "several") + ". Use an aggregate such as SUM(…).");
        }
        Column value = rows.column(side.aggregate().groups().size());
        if (value.hasValues() && !value.type().isNumeric() && !value.type().isTemporal()) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH, expression + "must give a number or a date, but gave " + value.type() + ".");
        }
        return rows;
    }

    ColumnTable rows(Side side, Findings findings) {
        return execute(
                SqlPart.of("SELECT * {}", side.from()), side.source(), OptionalLong.empty(), findings.statements);
    }

    /** Whatever cannot be read ahead is left to its own check, which then reports its own error. */
    void readAhead(List<Side> sides) {
        Map<List<?>, List<Side>> byTable = new LinkedHashMap<>();
        for (Side side : new LinkedHashSet<>(sides)) {
            unlessItFails(() -> {
                side.query();
                if (!side.isGrouped()) {
                    byTable.computeIfAbsent(List.of(side.source(), side.table()), key -> new ArrayList<>())
                            .add(side);
                }
            });
        }
        byTable.values().stream()
                .filter(same -> same.size() > 1)
                .forEach(same -> unlessItFails(() -> readTogether(same)));
    }

    /** Each filter gets a one-row subquery, since moving it inside an arbitrary expression could change the value. */
    private void readTogether(List<Side> sides) {
        Map<Object, List<Integer>> scans = new LinkedHashMap<>();
        for (int i = 0; i < sides.size(); i++) {
            Side side = sides.get(i);
            Object scan =
                    side.isPlainAggregate() ? List.of(side.aggregate().rows().filters(), side.variables()) : i;
            scans.computeIfAbsent(scan, key -> new ArrayList<>()).add(i);
        }
        List<SqlPart> subqueries = new ArrayList<>();
        for (List<Integer> scan : scans.values()) {
            List<SqlPart> columns = scan.stream()
                    .map(i -> SqlPart.of("{} AS {}", sides.get(i).expression(), SqlPart.quoted("tieout_" + i)))
                    .toList();
            subqueries.add(SqlPart.of(
                    "(SELECT {} {}) AS {}",
                    SqlPart.join(", ", columns),
                    sides.get(scan.get(0)).from(),
                    SqlPart.quoted("tieout_scan_" + subqueries.size())));
        }
        List<SentQuery> sent = new ArrayList<>();
        SqlPart query = SqlPart.of("SELECT * FROM {}", SqlPart.join(" CROSS JOIN ", subqueries));
        ColumnTable row = execute(query, sides.get(0).source(), TWO_ROWS, sent);
        for (int i = 0; i < sides.size() && row.rowCount() == 1; i++) {
            known.put(sides.get(i), new Known(row.select("tieout_" + i), sent.get(0)));
        }
    }

    private ColumnTable execute(SqlPart query, Source source, OptionalLong rowLimit, List<SentQuery> sent) {
        return Statements.execute(source, query.guard(source.dialect()), rowLimit, job, sent);
    }

    private static void unlessItFails(Runnable step) {
        try {
            step.run();
        } catch (TieoutException e) {
            Findings.unlessCancelled(e);
        }
    }
}
