package dev.tieout.query.internal;

import dev.tieout.dialect.Keywords;
import dev.tieout.dialect.Token;
import dev.tieout.dialect.Token.Kind;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the columns in an expression from its functions, types, date parts and keywords. */
public final class ColumnUse {
    private static final Pattern PART_COMES_FIRST =
            Pattern.compile("(DATE|TIME|TIMESTAMP)(ADD|DIFF)|DATE_PART|DATE_TRUNC|EXTRACT");
    private static final Pattern KEYWORD = Pattern.compile(
            "NULL|TRUE|FALSE|CURRENT_(DATE|TIME|TIMESTAMP)|LOCALTIME(STAMP)?|PARTITION|ORDER|UNBOUNDED|CURRENT|ANY|SOME");

    /** How far back a call is looked for, in tokens. Unbalanced brackets would otherwise take quadratic time. */
    private static final int LONGEST_ARGUMENT = 200;

    private ColumnUse() {}

    /** Tells whether the token is a column's own name, with or without a qualifier before it. */
    public static boolean isColumn(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        Token before = Token.at(tokens, index - 1);
        Token after = Token.at(tokens, index + 1);
        if (!token.isName() || after.isAny("(", ".", "=>") || before.isAny("::", ":", "AS")) {
            return false;
        }
        if (token.kind() == Kind.QUOTED || before.is(".")) {
            return true;
        }
        boolean datePart = (before.is("(")
                        && PART_COMES_FIRST
                                .matcher(Token.at(tokens, index - 2).value())
                                .matches())
                || (before.is(",")
                        && after.is(")")
                        && token.isAny("YEAR", "QUARTER", "MONTH", "WEEK")
                        && isInLastDay(tokens, index));
        return Keywords.expectsOperand(before)
                && !Keywords.expectsOperand(token)
                && after.kind() != Kind.STRING
                && !datePart
                && !KEYWORD.matcher(token.value()).matches();
    }

    private static boolean isInLastDay(List<Token> tokens, int index) {
        int i = index;
        for (int depth = 0; i > Math.max(0, index - LONGEST_ARGUMENT) && depth < 1; ) {
            depth += tokens.get(--i).nesting();
        }
        return Token.at(tokens, i - 1).is("LAST_DAY");
    }
}
