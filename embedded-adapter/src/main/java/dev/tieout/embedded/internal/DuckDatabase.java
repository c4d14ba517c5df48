package dev.tieout.embedded.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Routine;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Site;
import dev.tieout.embedded.internal.expr.TextLimits;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntBiFunction;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** One DuckDB in memory, which never downloads an extension. Once sealed, it touches no file but its own overflow. */
public final class DuckDatabase implements AutoCloseable {
    /** Marks a routine's failure in the message that DuckDB passes on. */
    static final String FAILURE = "tieout failure ";

    /** The results of a routine go to DuckDB once they are this many characters, so that few are in the heap. */
    private static final int CHARACTERS_PER_WRITE = 1 << 20;

    /** A routine, its job, and what keeps its failure and gives that a number. */
    private record Running(Routine routine, Job job, ToIntBiFunction<Problem, Site> failures) {}

    /** Address space, of which a query touches only what it needs. */
    private static final long STACK_BYTES = 256 << 20;

    private final Allowance allowance;

    private final DuckDBConnection root;
    private final Driver driver;
    private final Path overflow;
    private final HeapTables heapTables;
    private final Map<Long, Running> routines = new ConcurrentHashMap<>();
    private final AtomicLong tables = new AtomicLong();
    private volatile boolean closing;

    private DuckDatabase(DuckDBConnection root, Driver driver, Path overflow, Allowance allowance) throws SQLException {
        this.allowance = allowance;
        this.heapTables = new HeapTables(root, driver);
        this.driver = driver;
        this.root = root;
        this.overflow = overflow;
    }

    public static DuckDatabase open(Allowance allowance) {
        try {
            // Unpacking the library takes longest, so it starts before the driver, which another thread may warm up.
            Class.forName("org.duckdb.DuckDBNative");
            Driver driver = new Driver();
            // Without this DuckDB would spill into the working directory, for anyone to read.
            Path overflow = Files.createTempDirectory("tieout-");
            overflow.toFile().deleteOnExit();
            Properties settings = new Properties();
            settings.put("autoinstall_known_extensions", "false");
            settings.put("autoload_known_extensions", "false");
            settings.put("temp_directory", overflow.resolve("spill").toString());
            // The time to plan an expression grows with the cube of its depth.
            settings.put("max_expression_depth", "600");
            // A file is read once.
            settings.put("enable_external_file_cache", "false");
            settings.putAll(allowance.settings());
            DuckDatabase database = new DuckDatabase(
                    (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings),
                    driver,
                    overflow,
                    allowance);
            try (Statement statement = database.root.createStatement()) {
                // Among the settings above, DuckDB would show this one and not obey it.
                statement.execute("SET max_temp_directory_size = '" + allowance.disk() + "B'");
            }
            try (DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR)) {
                DuckDBFunctions.scalarFunction()
                        .withName(Routine.SQL_NAME)
                        .withVarArgs(text)
                        .withReturnType(String.class)
                        .withVectorizedFunction(database::compute)
                        .register(database.root);
            }
            return database;
        } catch (ReflectiveOperationException | IncompatibleClassChangeError e) {
            throw new TieoutException(Code.SOURCE_UNAVAILABLE, DuckDbVersion.mismatch("another version"), e);
        } catch (IOException | SQLException | LinkageError e) {
            throw new TieoutException(
                    Code.SOURCE_UNAVAILABLE,
                    "The embedded engine could not start. It needs a temporary folder that it can write to and run from,"
                            + " and Linux, Windows on x64 or macOS on Apple silicon: " + e,
                    e);
        }
    }

    /** Starts DuckDB's driver, which spends a tenth of a second on registering with the JVM's flight recorder. */
    public static void warmUp() {
        try {
            Class.forName("org.duckdb.DuckDBDriver");
        } catch (ClassNotFoundException | LinkageError expected) {
            // Opening a database explains it.
        }
    }

    /** Cuts it off from files and the network for good, and makes a FLOAT divided by zero an error. */
    public void seal() {
        try (Statement statement = root.createStatement()) {
            statement.execute(
                    "SET GLOBAL ieee_floating_point_ops = false; SET enable_external_access = false; SET lock_configuration = true");
        } catch (SQLException e) {
            throw new TieoutException(Code.SOURCE_UNAVAILABLE, "The embedded engine could not be sealed.", e);
        }
    }

    public HeapTables heapTables() {
        return heapTables;
    }

    Driver driver() {
        return driver;
    }

    String newTableName() {
        return "t" + tables.incrementAndGet();
    }

    /** Returns a file in the private temporary folder, for the caller to make and delete. */
    Path temporaryFile(String name) {
        return overflow.resolve(name);
    }

    void register(Session session, ToIntBiFunction<Problem, Site> failures) {
        session.routines().forEach((id, routine) -> routines.put(id, new Running(routine, session.job(), failures)));
    }

    void unregister(Session session) {
        routines.keySet().removeAll(session.routines().keySet());
    }

    private void compute(DuckDBDataChunkReader in, DuckDBWritableVector out) {
        int rows = (int) in.rowCount();
        if (rows == 0) {
            return;
        }
        Running running =
                requireNonNull(routines.get(Long.parseLong(in.vector(0).getString(0))));
        try {
            Heap.step(running.job.options(), () -> compute(running, in, out));
        } catch (Problem | TieoutException e) {
            Problem problem = e instanceof TieoutException refusal
                    ? new Problem(refusal.code(), String.valueOf(refusal.getMessage()))
                    : (Problem) e;
            throw new IllegalArgumentException(
                    FAILURE + running.failures.applyAsInt(problem, running.routine.site()), e);
        }
    }

    private void compute(Running running, DuckDBDataChunkReader in, DuckDBWritableVector out) {
        int rows = (int) in.rowCount();
        DuckDBReadableVector[] vectors = new DuckDBReadableVector[(int) in.columnCount() - 1];
        Arrays.setAll(vectors, i -> in.vector(i + 1L));
        for (DuckDBReadableVector vector : vectors) {
            TextLimits.requireRoom(driver.longestText(vector));
        }
        @Nullable String[] operands = new String[vectors.length];
        List<@Nullable String> results = new ArrayList<>(rows);
        long characters = 0;
        for (int row = 0; row < rows; row++) {
            requireOpen();
            running.job.checkpoint();
            for (int i = 0; i < vectors.length; i++) {
                operands[i] = vectors[i].getString(row);
            }
            String result = running.routine.apply(operands);
            results.add(result);
            characters += result == null ? 0 : result.length();
            if (characters > CHARACTERS_PER_WRITE || row == rows - 1) {
                out.setStrings(row + 1L - results.size(), results.toArray(new String[0]));
                results.clear();
                characters = 0;
            }
        }
    }

    /** Makes running queries stop. */
    public void beginClosing() {
        closing = true;
    }

    public void requireOpen() {
        if (closing) {
            throw new TieoutException(Code.SOURCE_UNAVAILABLE, "The embedded source is closed.");
        }
    }

    @Override
    public void close() {
        closing = true;
        try {
            root.close();
        } catch (SQLException e) {
            throw new TieoutException(Code.SOURCE_UNAVAILABLE, "The embedded engine did not close cleanly.", e);
        } finally {
            heapTables.clear();
            // DuckDB has removed what it put there.
            overflow.toFile().delete();
        }
    }

    /** Work on a connection. */
    interface ConnectionTask<T> {
        T run(DuckDBConnection connection) throws SQLException;
    }

    /** Runs a job on a connection of its own, and stops it at its deadline, on an interrupt, or when the source closes. */
    <T> T run(Job job, ConnectionTask<T> task) throws SQLException {
        // DuckDB plans by recursion, and native code that overflows its stack ends the JVM.
        return Job.withStack(STACK_BYTES, SQLException.class, () -> runWatched(job, task));
    }

    private <T> T runWatched(Job job, ConnectionTask<T> task) throws SQLException {
        Runnable check = () -> {
            requireOpen();
            job.checkpoint();
        };
        try (DuckDBConnection connection = root.duplicate()) {
            return Job.watch(check, () -> driver().interrupt(connection), () -> task.run(connection));
        } catch (SQLException e) {
            allowance.refuseIfExceeded(e);
            throw e;
        }
    }
}
