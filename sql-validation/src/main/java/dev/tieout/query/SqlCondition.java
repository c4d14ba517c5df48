package dev.tieout.query;

import dev.tieout.query.Diagnostic.Code;
import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Guard;
import dev.tieout.source.internal.Lexer;
import dev.tieout.source.internal.Refusal;
import dev.tieout.source.internal.Token;
import dev.tieout.source.internal.Token.Kind;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The condition of a SQL rule: a Snowflake expression over {@code source1."Col"} and {@code source2."Col"}. Immutable. */
public final class SqlCondition {
    /** Which source a column belongs to. */
    public enum Side {
        /** {@code source1."Col"}. */
        SOURCE1,
        /** {@code source2."Col"}. */
        SOURCE2,
        /** No source is named, so it is the column of whichever row is looked at. */
        UNQUALIFIED
    }

    /**
     * A column that a condition names.
     *
     * @param name as it is spelled, without quotes
     */
    public record Column(Side side, String name) {
        @Override
        public String toString() {
            return (side == Side.SOURCE1 ? "source1." : side == Side.SOURCE2 ? "source2." : "") + Names.quote(name);
        }
    }

    private record Use(Column column, int start, int end) {}

    private final String text;
    private final List<Token> tokens;

    private SqlCondition(String text) {
        this.text = text;
        this.tokens = Lexer.tokens(text, Dialect.SNOWFLAKE);
    }

    /** Takes a condition. It never throws: see {@link #diagnostics()}. */
    public static SqlCondition parse(String condition) {
        return new SqlCondition(condition);
    }

    /** Returns the condition as it was given. */
    public String text() {
        return text;
    }

    /** Returns every finding, in the order of the text. It never throws. */
    public List<Diagnostic> diagnostics() {
        Findings findings = new Findings(text, 0);
        List<Refusal> refusals = guard(findings);
        if (!tokens.isEmpty() && refusals.stream().noneMatch(Refusal::pastLimit)) {
            List<Token> query = new ArrayList<>(Lexer.tokens("SELECT a WHERE", Dialect.SNOWFLAKE));
            query.addAll(tokens);
            Hints.find(new Outline(query), findings);
            if (refusals.isEmpty()) {
                Hints.parse(query, findings);
            }
        }
        return findings.list();
    }

    /**
     * Returns this condition if it can run.
     *
     * @throws TieoutException listing the diagnostics that block it
     */
    public SqlCondition requireRunnable() {
        Findings findings = new Findings(text, 0);
        guard(findings);
        Findings.requireNone(findings.list(), Diagnostic::blocksRun);
        return this;
    }

    private List<Refusal> guard(Findings findings) {
        if (tokens.isEmpty()) {
            findings.add(Code.INVALID_QUERY, Token.NONE, "Invalid query. A rule's SQL condition must not be empty.");
            return List.of();
        }
        List<Refusal> refusals = Guard.checkExpression(tokens, Dialect.SNOWFLAKE);
        findings.addAll(refusals);
        tokens.stream()
                .filter(token -> token.kind() == Kind.VARIABLE)
                .forEach(
                        token -> findings.add(Code.REFUSED, token, "A rule takes no {{ variable }}. Write the value."));
        refuseSourcesAsTables(findings);
        return refusals;
    }

    /** A rule is evaluated on distinct keys, so a subquery over a source would count and add up the wrong rows. */
    private void refuseSourcesAsTables(Findings findings) {
        Outline outline = new Outline(tokens);
        boolean afterSelect = false;
        for (int i = 0; i < tokens.size(); i++) {
            afterSelect |= tokens.get(i).isAny("SELECT");
            if (afterSelect
                    && isSource(tokens.get(i))
                    && !outline.at(i - 1).is(".")
                    && !outline.at(i + 1).is(".")) {
                findings.add(
                        Code.REFUSED,
                        tokens.get(i),
                        "A subquery cannot read source1 or source2 as a table: each stands for one row. Compare their columns directly.");
            }
        }
    }

    private static boolean isSource(Token token) {
        return token.isName() && token.value().matches("(?i)source[12]");
    }

    /**
     * Returns the columns that it names, each once, in order of first use. Inside a subquery only those of source1 and
     * source2 count: any other belongs to the subquery's tables.
     */
    public List<Column> columns() {
        return uses().stream().map(Use::column).distinct().toList();
    }

    /** Returns the text with each of its {@link #columns()} replaced by the SQL that the function gives for it. */
    public String replaceColumns(Function<Column, String> replacement) {
        StringBuilder replaced = new StringBuilder();
        int copied = 0;
        for (Use use : uses()) {
            replaced.append(text, copied, use.start)
                    .append(' ')
                    .append(replacement.apply(use.column))
                    .append(' ');
            copied = use.end;
        }
        return replaced.append(text, copied, text.length()).toString();
    }

    private List<Use> uses() {
        Outline outline = new Outline(tokens);
        List<Use> uses = new ArrayList<>();
        int endOfSubquery = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("(") && outline.at(i + 1).isAny("SELECT", "WITH")) {
                endOfSubquery = Math.max(endOfSubquery, outline.next(i));
            } else if (ColumnUse.isColumn(tokens, i)) {
                Token qualifier = outline.at(i - 2);
                if (!outline.at(i - 1).is(".")) {
                    if (i >= endOfSubquery) {
                        uses.add(new Use(new Column(Side.UNQUALIFIED, token.spelling()), token.start(), token.end()));
                    }
                } else if (isSource(qualifier)) {
                    Side side = qualifier.value().endsWith("1") ? Side.SOURCE1 : Side.SOURCE2;
                    uses.add(new Use(new Column(side, token.spelling()), qualifier.start(), token.end()));
                }
            }
        }
        return uses;
    }

    @Override
    public String toString() {
        return text;
    }
}
