package dev.tieout.check;

import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.Token;
import dev.tieout.source.Source;
import dev.tieout.source.internal.Fragment;
import dev.tieout.source.internal.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** An aggregate or a table as one source will run it. Everything that the user wrote goes through the guard here. */
record Side(Aggregate aggregate, Source source, Variables variables) {
    private static final Set<String> AGGREGATES = Set.of(
            "SUM", "COUNT", "COUNT_IF", "AVG", "MIN", "MAX", "MEDIAN", "STDDEV", "VARIANCE", "APPROX_COUNT_DISTINCT");

    static Side ofRows(Selection rows, Source source, Variables variables) {
        return new Side(new Aggregate("", rows, List.of()), source, variables);
    }

    boolean isGrouped() {
        return !aggregate.groups().isEmpty();
    }

    SqlPart expression() {
        return sql(aggregate.expression());
    }

    SqlPart from() {
        List<SqlPart> filters =
                aggregate.rows().filters().stream().map(this::sql).toList();
        SqlPart table = SqlPart.name(aggregate.rows().table(), source.dialect());
        return filters.isEmpty()
                ? SqlPart.of("FROM {}", table)
                : SqlPart.of("FROM {} WHERE {}", table, SqlPart.join(" AND ", filters));
    }

    /** Selects the groups and then the value. Grouping by position spares a second bind of each variable. */
    SqlPart query() {
        List<SqlPart> columns = new ArrayList<>();

        for (String group : aggregate.groups()) {

            columns.add(SqlPart.of("{} AS {}", sql(group), SqlPart.quoted("tieout_group_" + (columns.size() + 1))));
        }
        columns.add(SqlPart.of("{} AS \"tieout_value\"", expression()));
        SqlPart grouping = isGrouped()
                ? SqlPart.of(
                        " GROUP BY {}", SqlPart.positions(aggregate.groups().size()))
                : SqlPart.EMPTY;
        return SqlPart.of("SELECT {} {}{}", SqlPart.join(", ", columns), from(), grouping);
    }

    /** Returns the table's name as the database stores it. */
    List<String> table() {
        return Lexer.nameParts(aggregate.rows().table(), source.dialect()).stream()
                .map(part -> part.name(source.dialect()))
                .toList();
    }

    /** Whether the expression surely folds all rows into one, and so gives the same beside others as alone. */
    boolean isPlainAggregate() {
        List<Token> tokens = Lexer.tokens(aggregate.expression(), source.dialect());
        return tokens.stream().noneMatch(token -> token.isAny("SELECT", "OVER"))
                && IntStream.range(1, tokens.size())
                        .anyMatch(i -> tokens.get(i).is("(")
                                && AGGREGATES.contains(tokens.get(i - 1).value()));
    }

    String shownExpression() {
        return shown(aggregate.expression());
    }

    /** Returns " [filter: …]", or nothing if there is none. */
    String shownFilter(String label) {
        List<String> filters =
                aggregate.rows().filters().stream().map(this::shown).toList();
        return filters.isEmpty()
                ? ""
                : " [" + label + ": "
                        + (filters.size() == 1 ? filters.get(0) : "(" + String.join(") AND (", filters) + ")") + "]";
    }

    private String shown(String fragment) {
        return Fragment.of(fragment, source.dialect()).show(variables.values());
    }

    private SqlPart sql(String fragment) {
        return Fragment.of(fragment, source.dialect()).sql(variables.values());
    }
}
