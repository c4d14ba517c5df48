package dev.tieout.embedded.internal.query;

import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.query.internal.Syntax;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.Keywords;
import dev.tieout.source.internal.Lexer;
import dev.tieout.source.internal.Token;
import java.time.Clock;
import java.util.List;
import java.util.Set;

/**
 * A Snowflake query in DuckDB's SQL.
 *
 * @param sql a SELECT whose columns are in the order of the names and types
 * @param columnNames the user's name for each column that the SQL calls c0, c1 and so on
 */
public record Translation(String sql, List<String> names, List<Type> types, List<String> columnNames) {
    private static final Set<String> SYMBOLS = Set.of(
            "(", ")", ",", ".", "+", "-", "*", "/", "%", "=", "<>", "!=", "<", "<=", ">", ">=", "||", "::", "=>");
    private static final String[] TESTS = {
        "=", "<>", "!=", "<", "<=", ">", ">=", "IS", "IN", "BETWEEN", "LIKE", "ILIKE", "RLIKE", "REGEXP"
    };
    private static final String[] BEFORE_A_TEST = {
        ",", "AND", "OR", "ON", "WHEN", "THEN", "ELSE", "SELECT", "WHERE", "HAVING", "QUALIFY", "BY"
    };
    /** Pairs of tokens that start a construct which the translation does not cover. */
    private static final Set<String> CONSTRUCTS = Set.of(
            "MATCH_RECOGNIZE (",
            "ASOF JOIN",
            "CONNECT BY",
            "START WITH",
            "AT TIME",
            "SIMILAR TO",
            "DISTINCT ON",
            "FILTER (",
            "WITH TIES",
            "* RENAME",
            "* ILIKE",
            "AS MATERIALIZED");

    /** Translates a query. A {@link Problem} leaves its place in the session. */
    public static Translation of(GuardedSql query, Catalog catalog, Session session) {
        List<Token> tokens = Lexer.tokens(query.text(), Dialect.SNOWFLAKE);
        for (int i = 0; i < tokens.size(); i++) {
            session.moveTo(tokens.get(i));
            refuseConstruct(tokens, i);
        }
        Syntax syntax = Syntax.parse(tokens);
        if (syntax instanceof Syntax.Unreadable unreadable) {
            session.moveTo(unreadable.token());
            if (followsAnotherTest(tokens, tokens.indexOf(unreadable.token()))) {
                throw Problem.unsupported(
                        "two tests in a row, since Snowflake does not document how they group",
                        "Add brackets, as in (a = b) IS NULL or (a IS NULL) = (b IS NULL).");
            }
            throw Problem.invalid(
                    "Syntax error at " + Problem.show(unreadable.token().text())
                            + ", or a construct that the embedded engine does not support.");
        }
        session.moveTo(tokens.get(0));
        Syntax.Tree tree = (Syntax.Tree) syntax;
        Context context = new Context(tokens, tree, query.binds(), session, catalog);
        Relation result = new Queries(context).translate(tree.select(), Scope.empty());
        return new Translation(
                result.sql(),
                result.fields().stream().map(Field::name).toList(),
                result.fields().stream().map(field -> field.value().type()).toList(),
                context.columnNames());
    }

    /** Loads the parser and the functions, which otherwise delays the first query. */
    public static void warmUp() {
        GuardedSql sample = GuardedSql.of(
                "SELECT ROUND(SUM(a), 2) AS b FROM (SELECT 1.5 AS a) WHERE a > 0 GROUP BY a", Dialect.SNOWFLAKE);
        of(sample, new Catalog(List.of(), List.of()), new Session(Clock.systemUTC()));
    }

    /** Tells whether a test begins here, and its left side is an unbracketed test too. */
    private static boolean followsAnotherTest(List<Token> tokens, int index) {
        if (!Token.at(tokens, index).isAny(TESTS) || Token.at(tokens, index - 1).isAny(TESTS)) {
            return false;
        }
        for (int i = index - 1, depth = 0; i >= 0 && depth <= 0; i--) {
            Token token = tokens.get(i);
            depth += token.nesting();
            if (depth == 0 && token.isAny(TESTS)) {
                return true;
            }
            if (depth == 0 && token.isAny(BEFORE_A_TEST)) {
                return false;
            }
        }
        return false;
    }

    private static void refuseConstruct(List<Token> tokens, int i) {
        Token token = tokens.get(i);
        Token next = Token.at(tokens, i + 1);
        if (token.kind() == Token.Kind.SYMBOL && !SYMBOLS.contains(token.value())) {
            throw Problem.unsupported(
                    token.isAny(":", "[", "{")
                            ? "semi-structured data (" + token.text() + ")"
                            : token.is("@") ? "stages (@)" : "the operator " + token.text());
        }
        if (token.is("(") && next.is("+") && Token.at(tokens, i + 2).is(")")) {
            throw Problem.unsupported("the outer join operator (+)", "Write LEFT JOIN.");
        }
        if (token.is("IN")
                && Token.at(tokens, i - 2).is("FOR")
                && Token.at(tokens, i + 2).isAny("ANY", "SELECT", "WITH")) {
            throw Problem.unsupported("PIVOT over ANY or a subquery", "List the values.");
        }
        if (!token.is(token.value()) || !next.is(next.value()) || Keywords.isQualified(tokens, i)) {
            return;
        }
        boolean timeTravel = token.isAny("AT", "BEFORE", "CHANGES")
                && Token.at(tokens, i + 3).is("=>");
        if (timeTravel || token.isAny("SAMPLE", "TABLESAMPLE")) {
            throw Problem.unsupported(token.value());
        }
        String pair = token.value() + " " + next.value();
        if (CONSTRUCTS.contains(pair)
                || (pair.equals("BY NAME") && Token.at(tokens, i - 1).isAny("UNION", "ALL", "DISTINCT"))) {
            throw Problem.unsupported(pair.replace(" (", ""));
        }
    }
}
