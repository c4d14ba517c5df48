package dev.tieout.report;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordBuilder;
import dev.tieout.table.internal.text.Names;
import dev.tieout.testing.Tables;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small inputs that the tests share. */
final class Samples {
    static final RunOptions CLOCK =
            RunOptions.defaults().withClock(Clock.fixed(Instant.parse("2026-02-02T09:00:00Z"), ZoneOffset.UTC));
    static final List<String> HOSTILE =
            List.of("=1+1", "@x", "</script><script>document.title='run'</script>", "\"><img src=x onerror=alert(1)>");

    private Samples() {}

    static List<String> lines(Table table) {
        return IntStream.range(0, table.rowCount())
                .mapToObj(row -> ColumnTable.of(table).columns().stream()
                        .map(column -> requireNonNullElse(column.text(row), ""))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    static Table numbered(int from, int count) {
        WordBuilder numbers = new WordBuilder(ColumnType.NUMBER, count);
        IntStream.range(from, from + count).forEach(numbers::addLong);
        return new ColumnTable(List.of("Key"), List.of(numbers.build()));
    }

    /** Rows 1 and 5 match, 2 and 6 nearly do, 3 is Resolved, and 4 and 7 have no counterpart. */
    static Reconciliation bank() {
        return Reconciliation.of(
                        Tables.verbatim("Invoice|Amount:NUMBER", "A|10.00", "B|20.00", "C|1030.00", "D|40.00"),
                        Tables.verbatim("Ref|Amount:NUMBER", "A|10.01", "B|25.00", "Z|7.00"),
                        MatchSpec.on("Invoice", "Ref").and("Amount", Tolerance.amount("0.05")),
                        CLOCK)
                .by("receivables", "Written off")
                .mark(Status.RESOLVED, 3);
    }

    /** Has the text in a cell, a column's name, a note, a person's, rule's, pass's and query's name, a value and SQL. */
    static Reconciliation withEverywhere(String text) {
        try (EmbeddedSource source = EmbeddedSource.builder()
                .table("T", Tables.verbatim("A", text, "plain"))
                .build()) {
            String select = "SELECT A AS " + Names.quote(text) + ", A AS \"Cell\" FROM T WHERE A ";
            QuerySpec query = QuerySpec.parse("/*\n" + text + "\n*/ " + select + "= :p;\n" + select
                            + "<> :p;\n#[MATCH]\n\"Cell\" = \"Cell\";")
                    .named(text)
                    .bind("p", text);
            return Reconciliation.run(query, source)
                    .apply(List.of(Rule.named(text)
                            .when(Field.of("Cell").isEqualTo("plain"))
                            .setTo(Status.KNOWN_EXCEPTION)))
                    .by(text, text)
                    .mark(SubStatus.ON_HOLD, 1);
        }
    }
}
