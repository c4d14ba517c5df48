package dev.tieout.embedded.internal.query;

import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.internal.job.Job;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Snowflake query in DuckDB's SQL.
 *
 * @param sql a SELECT with a column for each output, in order
 * @param columnNames the user's name for each column that the SQL calls c0, c1 and so on
 */
public record Translation(String sql, List<Output> outputs, List<String> columnNames) {
    private static final Pattern PLAIN_READ = Pattern.compile("SELECT [c\\d, ]++FROM (.+) AS r\\d+\\([c\\d, ]+\\)");

    /**
     * A column of the result.
     *
     * @param origin if there is one, the SQL gives its row number and not the cell
     */
    public record Output(String name, Type type, @Nullable Origin origin) {}

    /** Translates a query. A {@link Problem} leaves its place in the session. */
    public static Translation of(GuardedSql query, Catalog catalog, Session session) {
        Context context = new Context(query, session, catalog, null);
        Relation result = context.translate();
        Complexity.checkTranslated(result.sql());
        return new Translation(
                result.sql(),
                result.fields().stream()
                        .map(field ->
                                new Output(field.name(), field.value().type(), context.originOfOutput(field.value())))
                        .toList(),
                context.columnNames());
    }

    /** Returns the table, if the query does nothing but list columns of one. */
    public Optional<Catalog.Entry> tableListed(Catalog catalog) {
        Matcher read = PLAIN_READ.matcher(sql);
        return read.matches()
                ? catalog.all()
                        .filter(table -> table.sql().equals(read.group(1)))
                        .findFirst()
                : Optional.empty();
    }

    /** Returns the user's name for the column that the SQL calls c and this number, or for one that it stands for. */
    public String nameOf(int column) {
        return outputs.stream()
                .filter(output ->
                        output.origin != null && output.origin.rowNumber().sql().equals("c" + column))
                .map(Output::name)
                .findFirst()
                .orElse(columnNames.get(column));
    }

    /** Loads the parser and the functions, which otherwise delays the first query. */
    public static void warmUp() {
        GuardedSql sample = GuardedSql.of(
                "SELECT ROUND(SUM(a), 2) AS b FROM (SELECT 1.5 AS a) WHERE a > 0 GROUP BY a", Dialect.SNOWFLAKE);
        of(sample, new Catalog(List.of(), List.of()), new Session(Clock.systemUTC(), Job.start()));
    }
}
