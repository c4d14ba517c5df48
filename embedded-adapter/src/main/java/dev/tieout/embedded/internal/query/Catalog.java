package dev.tieout.embedded.internal.query;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.source.internal.Lexer;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.spec.Lists;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a query can read.
 *
 * @param own those of the source
 * @param lent those of this query alone, which hide the others
 * @param schema within a view, the database and schema that it is in
 * @param read the names of the tables that the query has asked for so far
 */
public record Catalog(List<Entry> own, List<Entry> lent, List<String> schema, Set<List<String>> read) {
    /** The last parts of the name of the table that describes the others. A query must write both. */
    public static final List<String> COLUMNS = List.of("INFORMATION_SCHEMA", "COLUMNS");

    public Catalog(List<Entry> own, List<Entry> lent) {
        this(own, lent, List.of(), ConcurrentHashMap.newKeySet());
    }

    /**
     * One table.
     *
     * @param name its parts, as Snowflake stores them
     * @param sql what DuckDB's FROM takes to read it
     * @param types one for each header; empty for a column that DuckDB could not be given
     * @param inHeap its rows, if DuckDB scans them in the Java heap; the SQL's first column is then the row number
     * @param isDeclared whether its columns have exactly these names, and are not a file's headers
     * @param view the query that it stands for, in place of the SQL and the types. Its headers are the names that it lists, if any
     */
    public record Entry(
            List<String> name,
            String sql,
            List<String> headers,
            List<Optional<Type>> types,
            @Nullable ColumnTable inHeap,
            boolean isDeclared,
            @Nullable GuardedSql view) {
        public Entry(
                List<String> name,
                String sql,
                List<String> headers,
                List<Optional<Type>> types,
                @Nullable ColumnTable inHeap) {
            this(name, sql, headers, types, inHeap, false, null);
        }

        /** Tells whether it is the host's, and not the engine's description of those. */
        public boolean isListed() {
            return !endsWith(name, COLUMNS);
        }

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

    public static String show(List<String> name) {
        return name.stream().map(OutputField::show).collect(Collectors.joining("."));
    }

    public static boolean endsWith(List<String> name, List<String> lastParts) {
        return name.size() >= lastParts.size()
                && name.subList(name.size() - lastParts.size(), name.size()).equals(lastParts);
    }

    /** Returns the tables as a view of this name sees them: without itself, so that no views read each other for ever. */
    public Catalog seenFrom(List<String> view) {
        return new Catalog(
                own.stream().filter(entry -> !entry.name.equals(view)).toList(),
                List.of(),
                view.subList(0, view.size() - 1),
                read);
    }

    boolean has(List<String> name) {
        return all().anyMatch(entry -> endsWith(entry.name, name));
    }

    /** A query may leave out a table's database and schema, but never add them: PROD.T and TEST.T must stay two tables. */
    Entry find(List<String> name) {
        List<String> nearby = Lists.plus(schema.subList(0, Math.max(0, schema.size() + 1 - name.size())), name);
        Optional<Entry> exact = Stream.of(nearby, name)
                .flatMap(whole -> Stream.concat(lent.stream(), own.stream()).filter(entry -> entry.name.equals(whole)))
                .findFirst();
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
        read.add(found.get(0).name);
        return found.get(0);
    }

    Stream<Entry> all() {
        return Stream.concat(lent.stream(), own.stream()).filter(Entry::isListed);
    }
}
