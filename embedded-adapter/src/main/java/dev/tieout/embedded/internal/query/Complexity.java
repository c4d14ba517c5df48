package dev.tieout.embedded.internal.query;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.query.internal.Syntax;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Wording;
import java.util.List;

/** The limits of one statement. DuckDB cannot be stopped while it plans, which takes the square of these counts or more. */
enum Complexity {
    TOKENS(Syntax.MOST_TOKENS, "words, values and symbols", "Put long lists of values in a table."),
    SELECTS(500, "SELECTs", "Put the rows in a table, or split the query."),
    CONDITIONS(4_000, "ANDs, ORs and WHENs", "Use IN, or join a table of the values."),
    SUBQUERIES(100, "subqueries in expressions", "Join them instead."),
    TABLES(500, "tables in all", "Split the query."),
    JOINED_TABLES(100, "tables in one FROM", "Split the query."),
    GROUPING_SETS(128, "grouping sets", "Group by fewer columns."),
    OPERATIONS(
            10_000, "operations, once aliases and functions are written out", "Compute it in steps, in WITH clauses.");

    private final int most;
    private final String what;
    private final String fix;

    Complexity(int most, String what, String fix) {
        this.most = most;
        this.what = what;
        this.fix = fix;
    }

    void check(long count) {
        if (count > most) {
            throw new Problem(
                    Code.LIMIT_EXCEEDED,
                    "The query has more than the embedded engine's limit of " + Wording.count(most) + " " + what + ". "
                            + fix);
        }
    }

    static void checkWritten(List<Token> tokens) {
        SELECTS.check(tokens.stream().filter(token -> token.is("SELECT")).count());
        CONDITIONS.check(tokens.stream()
                .filter(token -> token.isAny("AND", "OR", "WHEN"))
                .count());
        TOKENS.check(tokens.size());
    }

    /** Every operation of a translation has its own brackets. Those of types and conversions cost little. */
    static void checkTranslated(String sql) {
        int operations = 0;
        boolean quoted = false;
        for (int at = 0; at < sql.length(); at++) {
            quoted ^= sql.charAt(at) == '\'';
            if (!quoted
                    && sql.charAt(at) == '('
                    && !sql.startsWith("CAST", at - 4)
                    && !sql.startsWith("DECIMAL", at - 7)) {
                operations++;
            }
        }
        OPERATIONS.check(operations);
    }
}
