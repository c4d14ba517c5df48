package dev.tieout.embedded.internal.query;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Lexer;
import dev.tieout.table.internal.column.ColumnTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a query can read.
 *
 * @param own those of the source
 * @param lent those of this query alone, which hide the others
 */
public record Catalog(List<Entry> own, List<Entry> lent) {
    /**
     * One table.
     *
     * @param name its parts, as Snowflake stores them
     * @param sql what DuckDB's FROM takes to read it
     * @param types one for each header; empty for a column that DuckDB could not be given
     * @param inHeap its rows, if DuckDB scans them in the Java heap; the SQL's first column is then the row number
     */
    public record Entry(
            List<String> name,
            String sql,
            List<String> headers,
            List<Optional<Type>> types,
            @Nullable ColumnTable inHeap) {
        @Override
        public String toString() {
            return show(name);
        }
    }

    /** Returns the parts of a table's name that is spelled as in SQL. */
    public static List<String> nameParts(String written) {
        return Lexer.nameParts(written, Dialect.SNOWFLAKE).stream()
                .map(Token::value)
                .toList();
    }

    static String show(List<String> name) {
        return name.stream().map(OutputField::show).collect(Collectors.joining("."));
    }

    static boolean endsWith(List<String> name, List<String> lastParts) {
        return name.size() >= lastParts.size()
                && name.subList(name.size() - lastParts.size(), name.size()).equals(lastParts);
    }

    boolean has(List<String> name) {
        return all().anyMatch(entry -> endsWith(entry.name, name));
    }

    /** A query may leave out a table's database and schema, but never add them: PROD.T and TEST.T must stay two tables. */
    Entry find(List<String> name) {
        Optional<Entry> exact = all().filter(entry -> entry.name.equals(name)).findFirst();
        List<Entry> found = exact.map(List::of)
                .orElseGet(
                        () -> all().filter(entry -> endsWith(entry.name, name)).toList());
        if (found.size() > 1) {
            throw Problem.invalid("The table name " + show(name) + " is ambiguous. Write one of " + found + ".");
        }
        if (found.isEmpty()) {
            String known = all().map(Entry::toString).collect(Collectors.joining(", "));
            throw Problem.invalid("There is no table " + show(name) + ". "
                    + (known.isEmpty() ? "The source has no tables." : "The tables are " + known + "."));
        }
        return found.get(0);
    }

    private Stream<Entry> all() {
        return Stream.concat(lent.stream(), own.stream());
    }
}
