package dev.tieout.query;

import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import dev.tieout.query.Diagnostic.Code;
import dev.tieout.query.internal.ConditionColumns;
import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Guard;
import dev.tieout.source.internal.Lexer;
import dev.tieout.source.internal.Refusal;
import dev.tieout.table.TieoutException;
import java.util.ArrayList;
import java.util.List;

/** The condition of a SQL rule: a Snowflake expression over {@code source1."Col"} and {@code source2."Col"}. Immutable. */
public final class SqlCondition {
    private final String text;
    private final List<Token> tokens;

    private SqlCondition(String text) {
        this.text = text;
        this.tokens = Lexer.tokens(text, Dialect.SNOWFLAKE);
    }

    /** Takes a condition. No text makes it throw: see {@link #diagnostics()}. */
    public static SqlCondition parse(String condition) {
        return new SqlCondition(condition);
    }

    /** Returns the condition as it was given. */
    public String text() {
        return text;
    }

    /** Returns every finding, in the order of the text. It never throws. */
    public List<Diagnostic> diagnostics() {
        DiagnosticList findings = new DiagnosticList(text, 0);
        List<Refusal> refusals = guard(findings);
        if (!tokens.isEmpty() && refusals.stream().noneMatch(Refusal::pastLimit)) {
            List<Token> query = new ArrayList<>(Lexer.tokens("SELECT a WHERE", Dialect.SNOWFLAKE));
            query.addAll(tokens);
            EditorHints.find(new Outline(query), findings);
            if (refusals.isEmpty()) {
                EditorHints.parse(query, findings);
            }
        }
        return findings.list();
    }

    /**
     * Returns this condition if it can run.
     *
     * @throws TieoutException with {@code INVALID_SQL}, listing the diagnostics that block it, or
     *     {@code LIMIT_EXCEEDED} if it is too long or too deep
     */
    public SqlCondition requireRunnable() {
        DiagnosticList findings = new DiagnosticList(text, 0);
        guard(findings);
        DiagnosticList.requireNone(findings.list(), Diagnostic::blocksRun);
        return this;
    }

    private List<Refusal> guard(DiagnosticList findings) {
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
    private void refuseSourcesAsTables(DiagnosticList findings) {
        Outline outline = new Outline(tokens);
        boolean afterSelect = false;
        for (int i = 0; i < tokens.size(); i++) {
            afterSelect |= tokens.get(i).isAny("SELECT");
            if (afterSelect
                    && ConditionColumns.isSource(tokens.get(i))
                    && !outline.at(i - 1).is(".")
                    && !outline.at(i + 1).is(".")) {
                findings.add(
                        Code.REFUSED,
                        tokens.get(i),
                        "A subquery cannot read source1 or source2 as a table: each stands for one row. Compare their columns directly.");
            }
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
