package dev.tieout.embedded.internal;

import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.function.Functions;
import dev.tieout.embedded.internal.query.Catalog;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Names;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;

/** Has DuckDB read a Parquet file into a table of its own, or straight into the Java heap. */
public final class ParquetLoader {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};
    private static final Pattern EXACT =
            Pattern.compile("U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL\\(\\d+,(\\d+)\\)");

    private static final Pattern NESTED = Pattern.compile("(?s)JSON|VARIANT|.*]|(STRUCT|MAP)\\(.*");

    private ParquetLoader() {}

    /** Tells a Parquet file by its first bytes. One that cannot be opened is left for the CSV reader to explain. */
    public static boolean isParquet(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        } catch (IOException e) {
            return false;
        }
    }

    /** What is done with a file's rows, given the SQL that scans it and that gives each column. */
    private interface Use<T> {
        T of(DuckDBConnection connection, Session session, String scan, List<String> headers, List<Expr> values)
                throws SQLException;
    }

    /** Copies a file into DuckDB. No row passes through the Java heap. */
    public static Catalog.Entry load(DuckDatabase database, List<String> name, Path file, Job job) {
        String table = database.newTableName();
        return scan(database, file, job, (connection, session, scan, headers, values) -> {
            try (Statement statement = connection.createStatement()) {
                return new Catalog.Entry(name, table, headers, create(statement, table, scan, values), null);
            }
        });
    }

    /** Returns what {@code SELECT *} would give for the file, which DuckDB then need not hold. */
    public static Table read(DuckDatabase database, Path file, Job job) {
        Supplier<Table> fetched = scan(database, file, job, (connection, session, scan, headers, values) -> {
            List<Translation.Output> outputs = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                if (values.get(i).type().is(Kind.NULL)) {
                    throw new TieoutException(
                            Code.UNSUPPORTED,
                            "The column " + Names.quote(headers.get(i)) + " of " + file
                                    + " has a type that cannot be read. Select the others through an EmbeddedSource.");
                }
                outputs.add(new Translation.Output(headers.get(i), values.get(i).type(), null));
            }
            ResultReader reader = new ResultReader(
                    new Translation("SELECT " + Expr.join(", ", values) + " FROM " + scan, outputs, headers),
                    session,
                    database.driver());
            database.register(session, (problem, place) -> 0);
            long rows = reader.read(connection, OptionalLong.empty(), job);
            return () -> reader.table(rows, job);
        });
        return fetched.get();
    }

    private static <T> T scan(DuckDatabase database, Path file, Job job, Use<T> use) {
        Path copy = database.temporaryFile(database.newTableName() + ".parquet");
        Session session = new Session(Clock.systemUTC(), job);
        try {
            return database.run(job, connection -> {
                try (Statement statement = connection.createStatement()) {
                    Set<String> spelled = new LinkedHashSet<>();
                    Set<Integer> inexact = new HashSet<>();
                    Map<Integer, WideDecimal> wide =
                            WideDecimal.find(statement, literal(file), spelled::add, inexact::add);
                    if (!wide.isEmpty()) {
                        ParquetFooter.copyWithoutAnnotations(
                                file,
                                copy,
                                wide.values().stream().map(WideDecimal::element).toList());
                    }
                    // Otherwise a folder named a=b would become a column.
                    String scan =
                            "read_parquet(" + literal(wide.isEmpty() ? file : copy) + ", hive_partitioning = false)";
                    Map<String, String> stored = storedTypes(statement, scan);
                    List<Expr> values = new ArrayList<>();
                    for (Map.Entry<String, String> column : stored.entrySet()) {
                        String quoted = Names.quote(column.getKey());
                        WideDecimal decimal = wide.get(values.size());
                        if (decimal == null) {
                            values.add(
                                    inexact.contains(values.size())
                                            ? Expr.NULL
                                            : convert(statement, scan, quoted, column.getValue(), session));
                        } else {
                            Expr text = decimal.text(quoted, session);
                            database.register(session, (problem, place) -> 0);
                            values.add(decimal.number(text, statement, scan));
                        }
                    }
                    // DuckDB renames a column whose name differs from another only in case.
                    Set<String> headers = spelled.size() == stored.size() ? spelled : stored.keySet();
                    database.register(session, (problem, place) -> 0);
                    return use.of(connection, session, scan, List.copyOf(headers), values);
                }
            });
        } catch (SQLException e) {
            throw new TieoutException(
                    Code.FILE_ERROR,
                    "Cannot read " + file + " as Parquet: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                    e);
        } finally {
            database.unregister(session);
            copy.toFile().delete();
        }
    }

    private static String literal(Path file) {
        // DuckDB reads * ? and [ in a path as wildcards.
        return Expr.quote(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }

    private static Map<String, String> storedTypes(Statement statement, String scan) throws SQLException {
        Map<String, String> stored = new LinkedHashMap<>();
        try (ResultSet columns = statement.executeQuery("DESCRIBE SELECT * FROM " + scan)) {
            while (columns.next()) {
                stored.put(columns.getString("column_name"), columns.getString("column_type"));
            }
        }
        return stored;
    }

    /** Makes a table of these values of each row, and returns the type of each column that has one. */
    static List<Optional<Type>> create(Statement statement, String table, String scan, List<Expr> values)
            throws SQLException {
        String select = IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) + " AS k" + i)
                .collect(Collectors.joining(", "));
        statement.execute("CREATE TABLE " + table + " AS SELECT " + select + " FROM " + scan);
        return values.stream()
                .map(value -> Optional.of(value.type()).filter(type -> !type.is(Kind.NULL)))
                .toList();
    }

    /** Returns the column in the engine's own types, or NULL if it has none for it. */
    private static Expr convert(Statement statement, String scan, String column, String stored, Session session)
            throws SQLException {
        if (NESTED.matcher(stored).matches()) {
            Expr json =
                    Expr.of(Type.TEXT, "CAST(CASE WHEN {0} IS NOT NULL THEN CAST({0} AS JSON) END AS VARCHAR)", column);
            return Functions.call(session, "PARSE_JSON", List.of(json))
                    .as(stored.endsWith("]") ? Type.ARRAY : stored.endsWith(")") ? Type.OBJECT : Type.VARIANT);
        }
        Matcher exact = EXACT.matcher(stored);
        if (exact.matches()) {
            int scale = exact.group(1) == null ? 0 : Integer.parseInt(exact.group(1));
            int digits = leadingDigits(statement, scan, column) + scale;
            return Type.holds(digits - scale, scale) ? Expr.cast(Type.number(digits, scale), "{0}", column) : Expr.NULL;
        }
        return switch (stored) {
            case "VARCHAR", "UUID" -> Expr.cast(Type.TEXT, "{0}", column);
            case "\"NULL\"" -> Expr.cast(Type.TEXT, "NULL");
            case "BLOB" -> Expr.of(Type.BINARY, "hex({0})", column);
            case "TIME", "TIME_NS" -> Expr.cast(Type.TIME, "epoch_ns({0})", column);
            case "TIME WITH TIME ZONE" -> Expr.cast(Type.TIME, "epoch_ns(CAST({0} AS TIME))", column);
            case "BOOLEAN" -> new Expr(column, Type.BOOLEAN);
            case "DATE" -> new Expr(column, Type.DATE);
            case "DOUBLE" -> new Expr(column, Type.FLOAT);
            // Widening 0.1 directly would invent the digits of 0.10000000149011612.
            case "FLOAT" -> Expr.cast(Type.FLOAT, "CAST({0} AS VARCHAR)", column);
            case "TIMESTAMP_NS" -> Expr.cast(Type.NTZ, "epoch_ns({0})", column);
            case "TIMESTAMPTZ_NS" -> Expr.cast(Type.LTZ, "epoch_ns({0})", column);
            case "TIMESTAMP", "TIMESTAMP_MS", "TIMESTAMP_S" ->
                Expr.of(Type.NTZ, "CAST(epoch_us({0}) AS HUGEINT) * 1000", column);
            case "TIMESTAMP WITH TIME ZONE" -> Expr.of(Type.LTZ, "CAST(epoch_us({0}) AS HUGEINT) * 1000", column);
            default -> Expr.NULL;
        };
    }

    /** Files declare far more digits than they use, and arithmetic on more than 18 is several times slower. */
    private static int leadingDigits(Statement statement, String scan, String column) throws SQLException {
        try (ResultSet range = statement.executeQuery(
                "SELECT coalesce(min(" + column + "), 0), coalesce(max(" + column + "), 0) FROM " + scan)) {
            range.next();
            BigDecimal largest = new BigDecimal(range.getString(1)).abs().max(new BigDecimal(range.getString(2)).abs());
            return Math.max(0, largest.precision() - largest.scale());
        }
    }
}
