package dev.tieout.query.internal;

import dev.tieout.dialect.Token;
import java.util.List;
import java.util.function.IntUnaryOperator;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;

/** What JSqlParser makes of a query's tokens. */
public sealed interface Syntax {
    /** The parser cannot be stopped, and reads this many tokens in about a second. */
    int MOST_TOKENS = 50_000;

    /** A query whose names, strings and parameters are stand-ins: see {@link #indexOf}. */
    record Tree(Select select, IntUnaryOperator selectBefore) implements Syntax {
        /** Returns the index of the token with which a SELECT begins. */
        public int indexOf(PlainSelect block) {
            return selectBefore.applyAsInt(block.getSelectItem(0).getASTNode().jjtGetFirstToken().beginColumn - 1);
        }
    }

    /** The parser got no further than this token. */
    record Unreadable(Token token) implements Syntax {}

    /** Parses one query that is within the limits of size and depth. */
    static Syntax parse(List<Token> tokens) {
        for (int i = 0, parts = 0; i < tokens.size(); i++) {
            parts = tokens.get(i).is(".") || Token.at(tokens, i - 1).is(".") ? parts + 1 : 0;
            if (i == MOST_TOKENS) {
                return new Unreadable(tokens.get(i));
            }
            if (parts > 64) {
                // No name has so many parts, and the parser's time grows with their square.
                return new Unreadable(tokens.get(i));
            }
        }
        Normaliser normalised = new Normaliser(tokens);
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(normalised.text())).withAllowComplexParsing(true);
        try {
            Select select = parser.Select();
            if (parser.getToken(1).kind == CCJSqlParserConstants.EOF) {
                return new Tree(select, normalised::selectBefore);
            }
        } catch (ParseException | RuntimeException | StackOverflowError expected) {
            // Reported below, at the token where the parser stopped.
        }
        try {
            return new Unreadable(normalised.tokenAt(parser.getToken(1).beginColumn - 1));
        } catch (TokenMgrException e) {
            return new Unreadable(normalised.tokenAt(parser.getToken(0).endColumn + 1));
        }
    }

    /** Returns the index of the token that a stand-in in the tree stands for. */
    static int indexOf(String standIn) {
        return Integer.parseInt(standIn, 1, standIn.length(), 10);
    }
}
