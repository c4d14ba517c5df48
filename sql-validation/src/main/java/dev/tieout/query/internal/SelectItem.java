package dev.tieout.query.internal;

import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import dev.tieout.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One entry of a select list.
 *
 * @param expression its tokens without the alias; never empty
 */
public record SelectItem(List<Token> expression, Optional<Token> alias) {
    private static final String[] CONSTANTS = {
        "NULL", "TRUE", "FALSE", "CURRENT_DATE", "CURRENT_TIMESTAMP", "CURRENT_TIME", "LOCALTIMESTAMP", "LOCALTIME"
    };

    /** Returns the items that follow the SELECT at an index. */
    public static List<SelectItem> listAfter(List<Token> tokens, int[] closers, int select) {
        int start = select + 1;
        if (Token.at(tokens, start).isAny("DISTINCT", "ALL")) {
            boolean on = Token.at(tokens, start + 1).is("ON")
                    && Token.at(tokens, start + 2).is("(");
            start = on ? closers[start + 2] + 1 : start + 1;
        }
        if (Token.at(tokens, start).is("TOP") && Token.at(tokens, start + 1).kind() == Kind.NUMBER) {
            start += 2;
        }
        List<SelectItem> items = new ArrayList<>();
        for (int i = start; ; i = closers[i] + 1) {
            boolean last = i >= tokens.size() || tokens.get(i).nesting() < 0 || Keywords.startsClause(tokens, i);
            if (last || tokens.get(i).is(",")) {
                int end = Math.min(i, tokens.size());
                if (end > start) {
                    items.add(of(tokens.subList(start, end)));
                }
                start = i + 1;
            }
            if (last) {
                return items;
            }
        }
    }

    private static SelectItem of(List<Token> tokens) {
        int size = tokens.size();
        Token last = tokens.get(size - 1);
        Token before = Token.at(tokens, size - 2);
        if (last.isName() && before.is("AS") && size > 2) {
            return new SelectItem(tokens.subList(0, size - 2), Optional.of(last));
        }
        boolean endsExpression = last.isAny(CONSTANTS)
                || last.isAny("END", "AS", "PRECISION", "VARYING")
                || (last.is("ZONE") && before.is("TIME"))
                || (before.kind() == Kind.STRING
                        && Token.at(tokens, size - 3).is("INTERVAL")
                        && TypeName.isIntervalUnit(last));
        return last.isName() && !endsExpression && !Keywords.expectsOperand(before)
                ? new SelectItem(tokens.subList(0, size - 1), Optional.of(last))
                : new SelectItem(tokens, Optional.empty());
    }

    /** Tells whether this is {@code *} or {@code table.*}, with or without EXCLUDE and its kin. */
    public boolean isStar() {
        int i = 0;
        while (Token.at(expression, i).isName() && Token.at(expression, i + 1).is(".")) {
            i += 2;
        }
        return Token.at(expression, i).is("*");
    }

    /** Returns the column's own name if the expression is nothing but a column. */
    public Optional<Token> column() {
        Token last = expression.get(expression.size() - 1);
        boolean dotted = IntStream.range(0, expression.size())
                .allMatch(i -> i % 2 == 0
                        ? expression.get(i).isName()
                        : expression.get(i).is("."));
        return dotted && last.isName() && !last.isAny(CONSTANTS) ? Optional.of(last) : Optional.empty();
    }

    /** Returns the name of the output column.  */
    public String name(Dialect dialect) {
        return alias.or(this::column)
                .map(token -> token.name(dialect))
                .orElseGet(() -> dialect.lexicon().nameOfExpression(expression));
    }
}
