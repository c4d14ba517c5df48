package dev.tieout.query;

import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import dev.tieout.query.Diagnostic.Code;
import dev.tieout.query.internal.SelectItem;
import dev.tieout.query.internal.Syntax;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The findings that can arise at any depth of a statement, and that never keep it from running. */
final class EditorHints {
    private static final Pattern AGGREGATE = Pattern.compile(
            "COUNT(_IF)?|SUM|AVG|M(IN|AX)(_BY)?|MEDIAN|MODE|ANY_VALUE|LISTAGG|\\w+_AGG|ARRAYAGG|GROUPING(_ID)?|CORR|EVERY|BOOL_\\w+"
                    + "|BIT_(AND|OR)|SKEW|KURTOSIS|HLL|(STDDEV|VAR_|VARIANCE|COVAR_|REGR_|APPROX_|PERCENTILE_)\\w*");

    private final Outline outline;
    private final DiagnosticList findings;

    private EditorHints(Outline outline, DiagnosticList findings) {
        this.outline = outline;
        this.findings = findings;
    }

    static void find(Outline outline, DiagnosticList findings) {
        new EditorHints(outline, findings).level(0);
    }

    /** Warns if the parser cannot read the tokens as one query. */
    static void parse(List<Token> query, DiagnosticList findings) {
        if (Syntax.parse(query) instanceof Syntax.Unreadable unreadable) {
            findings.add(
                    Code.UNPARSED,
                    unreadable.token(),
                    "The parser cannot read the SQL from here, so hints may be incomplete. Check the syntax: the"
                            + " database has the last word.");
        }
    }

    /** Visits the tokens of one pair of brackets. */
    private void level(int from) {
        Deque<Token> openJoins = new ArrayDeque<>();
        boolean inWindow = outline.at(from - 2).isAny("OVER", "GROUP");
        int select = -1;
        if (from == 0 || isNamedRelation(from - 1)) {
            missingAliases(outline.mainSelect(from));
        }
        for (int i = from;
                i < outline.tokens().size() && (from == 0 || outline.at(i).nesting() >= 0);
                i = outline.next(i)) {
            Token token = outline.at(i);
            if (token.nesting() > 0) {
                level(i + 1);
            } else if (token.kind() == Kind.WORD && !Keywords.isQualified(outline.tokens(), i)) {
                switch (token.value()) {
                    case "SELECT" -> select = selectList(i);
                    case "JOIN" -> join(i, openJoins);
                    case "ON", "USING", "MATCH_CONDITION" -> openJoins.poll();
                    case "HAVING" -> having(i, select);
                    case "ORDER" -> orderBy(i, inWindow);
                    case "LIKE", "ILIKE" -> patterns(i);
                    default -> information(i);
                }
            }
        }
        for (Token join : openJoins) {
            findings.add(
                    Code.JOIN_WITHOUT_CONDITION,
                    join,
                    "This JOIN has no ON or USING, so it pairs every row with every row. Add a condition, or write"
                            + " CROSS JOIN.");
        }
    }

    /** Tells whether a bracket opens a CTE or derived table whose columns get no names from outside. */
    private boolean isNamedRelation(int open) {
        Token before = outline.at(open - 1);
        int after = outline.next(open);
        boolean renamed =
                outline.at(after + (outline.at(after).is("AS") ? 2 : 1)).is("(")
                        && !Keywords.expectsOperand(outline.at(outline.at(after).is("AS") ? after + 1 : after));
        return before.is("AS")
                ? outline.at(open - 2).isName()
                : before.isAny("FROM", "JOIN")
                        && !renamed
                        && !outline.at(open - 2).is("DISTINCT");
    }

    private void missingAliases(int select) {
        for (SelectItem item : outline.items(select)) {
            if (item.alias().isEmpty() && item.column().isEmpty() && !item.isStar()) {
                findings.add(
                        Code.MISSING_ALIAS,
                        item.expression().get(0),
                        "This expression has no alias. Name it: AS \"Name\".");
            }
        }
    }

    private int selectList(int select) {
        if (outline.at(select + 1).is("DISTINCT")) {
            findings.add(
                    Code.DISTINCT,
                    outline.at(select + 1),
                    "DISTINCT drops duplicate rows, which a reconciliation may need to see. Remove it unless it is meant.");
        }
        for (SelectItem item : outline.items(select)) {
            if (item.isStar()) {
                findings.add(
                        Code.SELECT_STAR,
                        item.expression().get(0),
                        "SELECT * changes when the table does. List the columns.");
            } else {
                item.alias()
                        .filter(EditorHints::losesCase)
                        .ifPresent(alias -> findings.add(
                                Code.UNQUOTED_ALIAS,
                                alias,
                                "The alias " + alias.text() + " loses its case. Write \"" + alias.text()
                                        + "\" to keep it."));
            }
        }
        return select;
    }

    private static boolean losesCase(Token alias) {
        return alias.kind() == Kind.WORD
                && !alias.text().equals(alias.value())
                && !alias.text().equals(alias.text().toLowerCase(Locale.ROOT));
    }

    private void join(int join, Deque<Token> openJoins) {
        int kind = join - 1;
        while (outline.at(kind).isAny("INNER", "LEFT", "RIGHT", "FULL", "OUTER", "DIRECTED")) {
            kind--;
        }
        if (!outline.at(kind).isAny("CROSS", "NATURAL") && !outline.at(join + 1).isAny("LATERAL", "TABLE")) {
            openJoins.push(outline.at(join));
        }
    }

    private void having(int having, int select) {
        List<Token> condition = outline.tokens().subList(having + 1, outline.endOfClause(having + 1));
        if (condition.isEmpty() || hasAggregate(condition)) {
            return;
        }
        Set<String> aggregated = outline.items(select).stream()
                .filter(item -> hasAggregate(item.expression()))
                .flatMap(item -> item.alias().stream())
                .map(Token::value)
                .collect(Collectors.toSet());
        if (condition.stream().noneMatch(token -> token.isName() && aggregated.contains(token.value()))) {
            findings.add(
                    Code.HAVING_WITHOUT_AGGREGATE,
                    outline.at(having),
                    "This HAVING uses no aggregate. Move the condition to WHERE.");
        }
    }

    private static boolean hasAggregate(List<Token> tokens) {
        return IntStream.range(1, tokens.size())
                .anyMatch(i -> tokens.get(i).is("(")
                        && AGGREGATE.matcher(tokens.get(i - 1).value()).matches());
    }

    private void orderBy(int order, boolean inWindow) {
        int end = inWindow || !outline.at(order + 1).is("BY") ? order : outline.endOfClause(order + 2);
        for (int i = order + 2; i < end; i = outline.next(i)) {
            if (outline.at(i).kind() == Kind.NUMBER
                    && outline.at(i - 1).isAny("BY", ",")
                    && (i + 1 == end || outline.at(i + 1).isAny(",", "ASC", "DESC", "NULLS"))) {
                findings.add(
                        Code.ORDER_BY_POSITION,
                        outline.at(i),
                        "ORDER BY a position changes meaning when the columns move. Name the column.");
            }
        }
    }

    private void patterns(int like) {
        boolean list =
                outline.at(like + 1).isAny("ANY", "ALL") && outline.at(like + 2).is("(");
        for (int i = like + 1; i < (list ? outline.next(like + 2) : like + 2); i++) {
            Token pattern = outline.at(i);
            if (pattern.kind() == Kind.STRING
                    && !outline.at(i - 1).is("||")
                    && (pattern.value().startsWith("%") || pattern.value().startsWith("_"))) {
                findings.add(
                        Code.LEADING_WILDCARD,
                        pattern,
                        "A pattern that starts with a wildcard makes the database read every row. Start it with fixed"
                                + " text if you can.");
            }
        }
    }

    private void information(int i) {
        if (outline.at(i).is("UNION") && !outline.at(i + 1).is("ALL")) {
            findings.add(
                    Code.UNION_WITHOUT_ALL,
                    outline.at(i),
                    "UNION drops duplicate rows. UNION ALL keeps them, and is faster.");
        } else if (outline.at(i).is("IN")
                && outline.at(i + 1).is("(")
                && outline.at(i + 2).isAny("SELECT", "WITH")) {
            findings.add(
                    Code.IN_SUBQUERY,
                    outline.at(i),
                    "EXISTS may do in place of IN (SELECT …). NOT IN finds no row at all if the subquery gives a NULL.");
        }
    }
}
