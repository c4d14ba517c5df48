package dev.tieout.dialect;

import dev.tieout.dialect.Token.Kind;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.Brackets;
import dev.tieout.source.internal.Guard;
import dev.tieout.source.internal.Lexer;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a statement, with its bind values. Tieout's own SQL goes in through {@link #of}; whatever a user wrote goes
 * in through the other factories, which see to it that it stays in its place. Immutable.
 *
 * <pre>{@code
 * SqlPart.of("SELECT {} FROM {} WHERE {} >= {}", sum, SqlPart.name(table, dialect), SqlPart.quoted("Day"), SqlPart.value(from))
 *         .guard(dialect)
 * }</pre>
 */
public final class SqlPart {
    /** Nothing: for a clause that is left out. */
    public static final SqlPart EMPTY = new SqlPart(List.of());

    private static final Pattern PLACE_OR_NAME = Pattern.compile("\\{(\\w*)}|\"([^\"]*)\"");

    private record Bound(@Nullable Object value) {}

    private record Quoted(String name) {}

    /** Strings of SQL, bound values and exact names. */
    private final List<Object> pieces;

    private SqlPart(List<Object> pieces) {
        this.pieces = pieces;
    }

    /**
     * Returns trusted SQL with each {@code {}} replaced by the next part. A name in double quotes is quoted in the
     * dialect's own way. The template must never hold users' text.
     */
    public static SqlPart of(String template, SqlPart... parts) {
        Iterator<SqlPart> next = List.of(parts).iterator();
        SqlPart filled = filled(template, name -> name.isEmpty() && next.hasNext() ? next.next() : null);
        if (next.hasNext()) {
            throw new IllegalArgumentException(parts.length + " parts do not fit " + template);
        }
        return filled;
    }

    /** As {@link #of(String, SqlPart...)}, with each <code>{name}</code> replaced by the part of that name. */
    public static SqlPart of(String template, Map<String, SqlPart> parts) {
        return filled(template, parts::get);
    }

    private static SqlPart filled(String template, Function<String, @Nullable SqlPart> parts) {
        List<Object> pieces = new ArrayList<>();
        Matcher found = PLACE_OR_NAME.matcher(template);
        int copied = 0;
        while (found.find()) {
            SqlPart part = found.group(1) == null ? quoted(found.group(2)) : parts.apply(found.group(1));
            if (part == null) {
                throw new IllegalArgumentException("No part fits " + found.group() + " in " + template);
            }
            pieces.add(template.substring(copied, found.start()));
            pieces.addAll(part.pieces);
            copied = found.end();
        }
        pieces.add(template.substring(copied));
        return new SqlPart(pieces);
    }

    /** Returns SQL that goes in exactly as it is. The caller answers for it staying in its place. */
    public static SqlPart verbatim(String sql) {
        return new SqlPart(List.of(sql));
    }

    /** Returns a whole number as a literal. */
    public static SqlPart number(long value) {
        return verbatim(Long.toString(value));
    }

    /** Returns {@code 1, 2, 3} up to a count, for a GROUP BY. */
    public static SqlPart positions(int count) {
        return list(count, i -> number(i + 1L));
    }

    /** Returns a part for each index below a count, with commas between them. */
    public static SqlPart list(int count, IntFunction<SqlPart> part) {
        return join(", ", count, part);
    }

    /** Returns a part for each index below a count, with a trusted separator between them. */
    public static SqlPart join(String separator, int count, IntFunction<SqlPart> part) {
        return join(separator, IntStream.range(0, count).mapToObj(part).toList());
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

    /**
     * Returns a bound value.
     *
     * @throws TieoutException with {@code INVALID_PARAMETER} for a type that cannot be bound
     */
    public static SqlPart value(@Nullable Object value) {
        return new SqlPart(List.of(new Bound(Values.bindable("A value", value))));
    }

    /** Returns an exact name, such as that of a result's column, in the dialect's quotes. */
    public static SqlPart quoted(String exactName) {
        return new SqlPart(List.of(new Quoted(exactName)));
    }

    /**
     * Returns a table's or column's name as a user spells it in SQL: {@code INVOICE}, {@code db.sales."Line"}.
     *
     * @throws TieoutException with {@code INVALID_SQL} unless it is a name in that dialect
     */
    public static SqlPart name(String written, Dialect dialect) {
        return join(
                ".",
                Lexer.nameParts(written, dialect).stream()
                        .map(part -> verbatim(part.text()))
                        .toList());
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

    /**
     * Passes the whole statement through the guard. Its values become the parameters {@code :v1}, {@code :v2} ….
     *
     * @throws TieoutException with {@code INVALID_SQL} if the guard refuses it, {@code LIMIT_EXCEEDED} if it is too
     *     long or too deep
     */
    public GuardedSql guard(Dialect dialect) {
        Map<String, @Nullable Object> values = new HashMap<>();
        GuardedSql sql = GuardedSql.of(render(values, dialect.writer()::quote), dialect, values);
        if (sql.binds().size() != values.size()) {
            throw new TieoutException(Code.INVALID_SQL, "A value stands where SQL takes no bind: " + sql);
        }
        return sql;
    }

    private String render(Map<String, @Nullable Object> values, UnaryOperator<String> quote) {
        StringBuilder text = new StringBuilder();
        boolean afterValue = false;
        for (Object piece : pieces) {
            if (piece instanceof Bound bound) {
                String name = "v" + (values.size() + 1);
                values.put(name, bound.value());
                boolean apart = text.isEmpty() || " (".indexOf(text.charAt(text.length() - 1)) >= 0;
                text.append(apart ? ":" : " :").append(name);
                afterValue = true;
            } else if (piece instanceof Quoted quoted) {
                text.append(quote.apply(quoted.name()));
                afterValue = false;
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
        return render(new HashMap<>(), Names::quote);
    }
}
