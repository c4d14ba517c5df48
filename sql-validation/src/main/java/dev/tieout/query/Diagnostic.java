package dev.tieout.query;

import dev.tieout.source.internal.LineIndex;
import java.util.Locale;

/**
 * One finding about SQL, for an editor to draw.
 *
 * @param code what was found
 * @param message the finding, followed by a hint
 * @param line where it starts, from 1
 * @param column where it starts, from 1, in UTF-16 units
 * @param length how many units to underline; 0 for a finding about no particular text
 * @param part which of {@link QuerySpec#texts()} it is in: 0, except in the second query of a side-by-side pair
 */
public record Diagnostic(Code code, String message, int line, int column, int length, int part) {
    /** How much a finding matters. */
    public enum Severity {
        /** The query cannot be saved, and perhaps not run. */
        ERROR,
        /** Probably a mistake. */
        WARNING,
        /** Worth knowing. */
        INFO;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private enum Effect {
        NO_RUN,
        NO_SAVE,
        WARN,
        INFORM
    }

    /** The kinds of finding. Their names are stable. */
    public enum Code {
        /** The guard refuses a word. */
        REFUSED(Effect.NO_RUN),
        /** The SQL is over 1 MB, or nested over 100 deep. */
        LIMIT_EXCEEDED(Effect.NO_RUN),
        /** The text is under six characters, or holds no query. */
        INVALID_QUERY(Effect.NO_RUN),
        /** There is a second {@code #[MATCH]}. */
        SECOND_MARKER(Effect.NO_RUN),
        /** {@code #[MATCH]} does not follow exactly two queries, or a query follows it. */
        TWO_QUERIES_NEEDED(Effect.NO_RUN),
        /** A match condition is missing or malformed. */
        INVALID_CONDITION(Effect.NO_RUN),
        /** There are several queries and no {@code #[MATCH]}. */
        SEVERAL_QUERIES(Effect.NO_RUN),
        /** A condition names a column that its query does not output. */
        UNKNOWN_COLUMN(Effect.NO_RUN),
        /** A cross-check defines the alias STATUS, MATCH_ID or ID. */
        RESERVED_ALIAS(Effect.NO_RUN),
        /** An output column has the name of a source column. */
        SOURCE_COLUMN_NAME(Effect.NO_SAVE),
        /** A JOIN has no ON or USING. */
        JOIN_WITHOUT_CONDITION(Effect.NO_SAVE),
        /** A parameter is neither declared with a type nor bound. */
        UNTYPED_PARAMETER(Effect.NO_SAVE),
        /** A name or description is too long. */
        TOO_LONG(Effect.NO_SAVE),
        /** An expression has no alias. */
        MISSING_ALIAS(Effect.WARN),
        /** A mixed-case alias has no quotes, so it loses its case. */
        UNQUOTED_ALIAS(Effect.WARN),
        /** {@code SELECT *}. */
        SELECT_STAR(Effect.WARN),
        /** HAVING holds no aggregate. */
        HAVING_WITHOUT_AGGREGATE(Effect.WARN),
        /** ORDER BY names a position. */
        ORDER_BY_POSITION(Effect.WARN),
        /** A LIKE or ILIKE pattern starts with a wildcard. */
        LEADING_WILDCARD(Effect.WARN),
        /** The final semicolon is missing. */
        MISSING_SEMICOLON(Effect.WARN),
        /** The parser cannot read the SQL, so hints may be incomplete. */
        UNPARSED(Effect.WARN),
        /** UNION, where UNION ALL may do. */
        UNION_WITHOUT_ALL(Effect.INFORM),
        /** {@code IN (SELECT …)}, where EXISTS may do. */
        IN_SUBQUERY(Effect.INFORM),
        /** {@code SELECT DISTINCT}. */
        DISTINCT(Effect.INFORM),
        /** {@code WITHIN n} has no unit, so on numbers it means percent. */
        WITHIN_WITHOUT_UNIT(Effect.INFORM);

        private final Effect effect;

        Code(Effect effect) {
            this.effect = effect;
        }
    }

    /** Returns the severity, which follows from the code. */
    public Severity severity() {
        return switch (code.effect) {
            case NO_RUN, NO_SAVE -> Severity.ERROR;
            case WARN -> Severity.WARNING;
            case INFORM -> Severity.INFO;
        };
    }

    /** Tells whether the query cannot run, not even as a preview. */
    public boolean blocksRun() {
        return code.effect == Effect.NO_RUN;
    }

    /** Tells whether the query cannot be saved. Every error has that effect. */
    public boolean blocksSave() {
        return severity() == Severity.ERROR;
    }

    String describe() {
        return message + " (" + LineIndex.place(line, column) + ")";
    }

    /** Returns {@code line:column: severity: message}. */
    @Override
    public String toString() {
        return line + ":" + column + ": " + severity() + ": " + message;
    }
}
