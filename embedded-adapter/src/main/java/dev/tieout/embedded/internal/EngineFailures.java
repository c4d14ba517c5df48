package dev.tieout.embedded.internal;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.text.Names;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns whatever stops one query into a message about the user's own SQL, with no bound value in it. */
final class EngineFailures {
    private static final Pattern ROUTINE = Pattern.compile(DuckDatabase.FAILURE + "(\\d+)");
    private static final Pattern UNGROUPED = Pattern.compile("\"?\\bc(\\d+)\"? must (?:appear in|be part of)");

    /** DuckDB's words for a cause, and ours. The first that fits is used. */
    private static final List<Map.Entry<String, String>> CAUSES = List.of(
            Map.entry("Division by zero", "Division by zero."),
            Map.entry(
                    "More than one row returned by a subquery",
                    "A subquery that stands for one value gave more than one row."),
            Map.entry("logarithm", "A logarithm needs a number greater than zero."),
            Map.entry("square root", "A negative number has no square root."),
            Map.entry("scape", "The ESCAPE of LIKE must be one character, and a pattern must not end with it."),
            Map.entry("GROUPING", "GROUPING takes only expressions of the GROUP BY."),
            Map.entry(
                    "cannot contain aggregate",
                    "An aggregate cannot stand in WHERE, ON, GROUP BY or another aggregate."),
            Map.entry("aggregate function calls cannot be nested", "An aggregate cannot stand inside another."),
            Map.entry(
                    "window function",
                    "A window function can stand only in the select list, QUALIFY and ORDER BY, and not inside an aggregate or another."),
            Map.entry("Conversion Error", "A number or date is out of range for its type."),
            Map.entry("Out of Range Error", "A number or date is out of range for its type."),
            Map.entry("verflow", "A number or date is out of range for its type."));

    private final GuardedSql query;
    private final List<TieoutException> recorded = new CopyOnWriteArrayList<>();

    EngineFailures(GuardedSql query) {
        this.query = query;
    }

    /** Keeps a routine's failure, and returns the number by which DuckDB's message will name it. */
    synchronized int record(Problem problem, Token place) {
        recorded.add(explain(problem, place));
        return recorded.size() - 1;
    }

    TieoutException explain(Problem problem, Token place) {
        String message = problem.getMessage();
        for (Object value : query.binds()) {
            if (value != null) {
                message = message.replace(Problem.show(Values.text(value)), "(a bound value)");
            }
        }
        return new TieoutException(problem.code(), message + " (" + query.placeOf(place.start()) + ")");
    }

    /** DuckDB's exception is not kept as the cause: it quotes the translation, which holds the bound values. */
    TieoutException explain(SQLException failure, Translation translation) {
        String message = String.valueOf(failure.getMessage());
        Matcher routine = ROUTINE.matcher(message);
        if (routine.find() && routine.group(1).length() < 9 && Integer.parseInt(routine.group(1)) < recorded.size()) {
            return recorded.get(Integer.parseInt(routine.group(1)));
        }
        String firstLine = message.lines()
                .filter(line -> !line.contains("pending query result"))
                .findFirst()
                .orElse(message);
        Matcher ungrouped = UNGROUPED.matcher(firstLine);
        if (ungrouped.find()) {
            String name = translation.nameOf(Integer.parseInt(ungrouped.group(1)));
            return new TieoutException(
                    Code.QUERY_FAILED,
                    "The column " + Names.quote(name) + " must be in GROUP BY, or inside an aggregate.");
        }
        if (firstLine.contains("expression depth") || firstLine.contains("tree depth")) {
            return explain(Problem.tooComplex(), Token.NONE);
        }

        return CAUSES.stream()
                .filter(cause -> firstLine.contains(cause.getKey()))
                .findFirst()
                .map(cause -> new TieoutException(Code.QUERY_FAILED, cause.getValue()))
                .orElseGet(() -> new TieoutException(
                        Code.QUERY_FAILED,
                        "The embedded engine cannot run this query. "
                                + firstLine.replaceFirst("^[\\w ]+ Error: ", "").replaceAll("'.*'|\".*\"", "…")));
    }
}
