package dev.tieout.source.internal;

import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.Token.Kind;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a statement, with its bind values. Tieout's own SQL goes in through {@link #of}; whatever a user wrote goes
 * in through the other factories or {@link Fragment}, which see to it that it stays in its place. Immutable.
 *
 * <pre>{@code
 * SqlPart.of("SELECT {} FROM {} WHERE {} >= {}", sum.sql(), SqlPart.name(table, dialect), SqlPart.quoted("Day"), SqlPart.value(from))
 *         .guard(dialect)
 * }</pre>
 */
public final class SqlPart {
    /** Nothing: for a clause that is left out. */
    public static final SqlPart EMPTY = new SqlPart(List.of());

    private record Bound(@Nullable Object value) {}

    /** Strings of SQL and bound values. */
    private final List<Object> pieces;

    private SqlPart(List<Object> pieces) {
        this.pieces = pieces;
    }

    /** Returns trusted SQL with each {@code {}} replaced by the next part. The template must never hold users' text. */
    public static SqlPart of(String template, SqlPart... parts) {
        String[] between = template.split("\\{}", -1);
        if (between.length != parts.length + 1) {
            throw new IllegalArgumentException(parts.length + " parts do not fit " + template);
        }
        List<Object> pieces = new ArrayList<>(List.of(between[0]));
        for (int i = 0; i < parts.length; i++) {
            pieces.addAll(parts[i].pieces);
            pieces.add(between[i + 1]);
        }
        return new SqlPart(pieces);
    }

    /** Returns the parts with a trusted separator between them. */
    public static SqlPart join(String separator, Iterable<SqlPart> parts) {
        List<Object> pieces = new ArrayList<>();
        for (SqlPart part : parts) {
            if (!pieces.isEmpty() && !part.pieces.isEmpty()) {
                pieces.add(separator);
            }
            pieces.addAll(part.pieces);
        }
        return new SqlPart(pieces);
    }

    /** Returns a bound value. */
    public static SqlPart value(@Nullable Object value) {
        return new SqlPart(List.of(new Bound(BindValues.normalise("A value", value))));
    }

    /** Returns an exact name, such as that of a result's column, in double quotes. */
    public static SqlPart quoted(String exactName) {
        return text(Names.quote(exactName));
    }

    /** Returns a table's or column's name as a user spells it in SQL: {@code INVOICE}, {@code db.sales."Line"}. */
    public static SqlPart name(String written, Dialect dialect) {
        return join(
                ".",
                nameParts(written, dialect).stream()
                        .map(part -> text(part.text()))
                        .toList());
    }

    /** Returns the parts of a dotted name, and refuses anything else. */
    public static List<Token> nameParts(String written, Dialect dialect) {
        List<Token> tokens = Lexer.tokens(written, dialect);
        List<Token> parts = new ArrayList<>();
        StringBuilder read = new StringBuilder();
        boolean valid = tokens.size() % 2 == 1;
        for (int i = 0; valid && i < tokens.size(); i++) {
            Token token = tokens.get(i);
            read.append(token.text());
            valid = i % 2 == 0 ? token.isName() && !token.value().isEmpty() : token.is(".");
            if (i % 2 == 0) {
                parts.add(token);
            }
        }
        if (!valid || !written.strip().contentEquals(read)) {
            throw new TieoutException(
                    Code.INVALID_SQL,
                    "'" + written + "' is not a name. Write NAME or DB.SCHEMA.NAME, with double quotes around a part"
                            + " that holds spaces or signs.");
        }
        return parts;
    }

    /** Returns a query in parentheses, with its binds: a subquery, or the body of a CTE. */
    public static SqlPart subquery(GuardedSql query) {
        String text = query.text();
        List<Token> tokens = Lexer.tokens(text, query.dialect());
        Guard.require(text, Brackets.unbalanced(tokens).stream().toList());
        List<Object> pieces = new ArrayList<>(List.of("("));
        Iterator<@Nullable Object> binds = query.binds().iterator();
        int copied = tokens.get(0).start();
        for (Token token : tokens) {
            if (token.kind() == Kind.PARAMETER) {
                pieces.add(text.substring(copied, token.start()));
                pieces.add(new Bound(binds.next()));
                copied = token.end();
            }
        }
        pieces.add(text.substring(copied) + ")");
        return new SqlPart(pieces);
    }

    /** Returns text that the guard has read. */
    static SqlPart text(String guarded) {
        return new SqlPart(List.of(guarded));
    }

    /** Passes the whole statement through the guard. Its values become the parameters {@code :v1}, {@code :v2} …. */
    public GuardedSql guard(Dialect dialect) {
        Map<String, @Nullable Object> values = new HashMap<>();
        GuardedSql sql = GuardedSql.of(render(values), dialect, values);
        if (sql.binds().size() != values.size()) {
            throw new TieoutException(Code.INVALID_SQL, "A value stands where SQL takes no bind: " + sql);
        }
        return sql;
    }

    private String render(Map<String, @Nullable Object> values) {
        StringBuilder text = new StringBuilder();
        boolean afterValue = false;
        for (Object piece : pieces) {
            if (piece instanceof Bound bound) {
                String name = "v" + (values.size() + 1);
                values.put(name, bound.value());
                boolean apart = text.isEmpty() || " (".indexOf(text.charAt(text.length() - 1)) >= 0;
                text.append(apart ? ":" : " :").append(name);
                afterValue = true;
            } else if (piece instanceof String sql && !sql.isEmpty()) {
                text.append(afterValue && Character.isJavaIdentifierPart(sql.charAt(0)) ? " " : "")
                        .append(sql);
                afterValue = false;
            }
        }
        return text.toString();
    }

    /** Returns the SQL, with no bound value. */
    @Override
    public String toString() {
        return render(new HashMap<>());
    }
}
