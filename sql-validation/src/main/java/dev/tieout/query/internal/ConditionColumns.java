package dev.tieout.query.internal;

import dev.tieout.dialect.Token;
import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Lexer;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The columns that a SQL rule's condition names, found from its tokens. Immutable. */
public final class ConditionColumns {
    /** Rules are written in this dialect, whatever their rows' source, because the embedded engine runs them. */
    public static final Dialect DIALECT = Dialect.SNOWFLAKE;

    /** Which source a column belongs to. */
    public enum Side {
        SOURCE1,
        SOURCE2,
        /** No source is named, so it is the column of whichever row is looked at. */
        UNQUALIFIED
    }

    /** A column, with its name as it is spelled, without quotes. */
    public record Column(Side side, String name) {
        @Override
        public String toString() {
            return (side == Side.SOURCE1 ? "source1." : side == Side.SOURCE2 ? "source2." : "") + Names.quote(name);
        }
    }

    private record Use(Column column, int start, int end) {}

    private final String text;
    private final List<Use> uses = new ArrayList<>();

    public ConditionColumns(String condition) {
        this.text = condition;
        List<Token> tokens = Lexer.tokens(condition, DIALECT);
        int[] closers = Token.closers(tokens);
        int endOfSubquery = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("(") && Token.at(tokens, i + 1).isAny("SELECT", "WITH")) {
                endOfSubquery = Math.max(endOfSubquery, closers[i] + 1);
            } else if (ColumnUse.isColumn(tokens, i)) {
                Token qualifier = Token.at(tokens, i - 2);
                if (!Token.at(tokens, i - 1).is(".")) {
                    if (i >= endOfSubquery) {
                        uses.add(new Use(new Column(Side.UNQUALIFIED, token.spelling()), token.start(), token.end()));
                    }
                } else if (isSource(qualifier)) {
                    Side side = qualifier.value().endsWith("1") ? Side.SOURCE1 : Side.SOURCE2;
                    uses.add(new Use(new Column(side, token.spelling()), qualifier.start(), token.end()));
                }
            }
        }
    }

    public static boolean isSource(Token token) {
        return token.isName() && token.value().matches("(?i)source[12]");
    }

    /**
     * Returns each column once, in order of first use. Inside a subquery only those of source1 and source2 count: any
     * other belongs to the subquery's tables.
     */
    public List<Column> columns() {
        return uses.stream().map(Use::column).distinct().toList();
    }

    /** Tells whether, whichever way the condition comes to hold, one of its tests names columns that are wanted. */
    public boolean alwaysTests(Predicate<List<Column>> wanted) {
        List<Token> tokens = Lexer.tokens(text, DIALECT);
        return alwaysTests(tokens, Token.closers(tokens), 0, tokens.size(), wanted);
    }

    private boolean alwaysTests(List<Token> tokens, int[] closers, int from, int to, Predicate<List<Column>> wanted) {
        if (tokens.get(from).is("(") && closers[from] == to - 1 && to - from > 2) {
            return alwaysTests(tokens, closers, from + 1, to - 1, wanted);
        }
        for (String joint : List.of("OR", "AND")) {
            List<Integer> cuts = cuts(tokens, closers, from, to, joint);
            if (cuts.size() > 2) {
                IntPredicate partDoes = i -> cuts.get(i) + 1 < cuts.get(i + 1)
                        && alwaysTests(tokens, closers, cuts.get(i) + 1, cuts.get(i + 1), wanted);
                IntStream parts = IntStream.range(0, cuts.size() - 1);
                return joint.equals("OR") ? parts.allMatch(partDoes) : parts.anyMatch(partDoes);
            }
        }
        int start = tokens.get(from).start();
        int end = tokens.get(to - 1).end();
        return tokens.subList(from, to).stream().noneMatch(token -> token.isAny("<>", "!=", "SIGN"))
                && !multipliesColumns(start, end)
                && wanted.test(uses.stream()
                        .filter(use -> use.start >= start && use.end <= end)
                        .map(Use::column)
                        .toList());
    }

    /** Like SIGN, a product of two columns tests only whether their signs agree. */
    private boolean multipliesColumns(int start, int end) {
        return IntStream.range(1, uses.size())
                .anyMatch(i -> uses.get(i - 1).start >= start
                        && uses.get(i).end <= end
                        && text.substring(uses.get(i - 1).end, uses.get(i).start)
                                .strip()
                                .equals("*")
                        && text.substring(uses.get(i).end, end).matches("[\\s)]*[<>]=?\\s*0[\\s)]*"));
    }

    /** Returns where AND or OR parts the tokens outside brackets, CASE and BETWEEN, between the two ends. */
    private static List<Integer> cuts(List<Token> tokens, int[] closers, int from, int to, String joint) {
        List<Integer> cuts = new ArrayList<>(List.of(from - 1));
        int cases = 0;
        boolean inBetween = false;
        for (int i = from; i < to; i = closers[i] + 1) {
            Token token = tokens.get(i);
            cases += token.is("CASE") ? 1 : token.is("END") ? -1 : 0;
            if (cases == 0 && token.is(joint) && !inBetween) {
                cuts.add(i);
            }
            inBetween = token.is("BETWEEN") || (inBetween && !token.is("AND"));
        }
        cuts.add(to);
        return cuts;
    }

    /** Returns the condition with each of its {@link #columns()} replaced by the SQL that the function gives for it. */
    public String replaceColumns(Function<Column, String> replacement) {
        StringBuilder replaced = new StringBuilder();
        int copied = 0;
        for (Use use : uses) {
            replaced.append(text, copied, use.start)
                    .append(' ')
                    .append(replacement.apply(use.column))
                    .append(' ');
            copied = use.end;
        }
        return replaced.append(text, copied, text.length()).toString();
    }
}
