package dev.tieout.embedded;

import static java.util.Objects.requireNonNull;

import dev.tieout.embedded.internal.Allowance;
import dev.tieout.embedded.internal.DuckDatabase;
import dev.tieout.embedded.internal.DuckDbVersion;
import dev.tieout.embedded.internal.ParquetLoader;
import dev.tieout.file.ReadOptions;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Reads a whole Parquet file as a table, with the types that {@code SELECT *} on an {@link EmbeddedSource} gives.
 *
 * <pre>{@code
 * Table ledger = ParquetFile.read(Path.of("ledger.parquet"));
 * }</pre>
 */
public final class ParquetFile {
    private ParquetFile() {}

    /**
     * Returns the file's rows, in order, with its name and SHA-256.
     *
     * @throws TieoutException with {@code FILE_ERROR} if it cannot be read as Parquet, {@code UNSUPPORTED} for a column
     *     of a type that no table holds, {@code LIMIT_EXCEEDED} if the rows do not fit the memory limit, or {@code
     *     SOURCE_UNAVAILABLE} if DuckDB cannot start
     */
    public static Table read(Path file) {
        return read(file, RunOptions.defaults());
    }

    /** As {@link #read(Path)}, under a deadline and a memory limit. */
    public static Table read(Path file, RunOptions options) {
        DuckDbVersion.require(requireNonNull(ParquetFile.class.getClassLoader()));
        Job job = Job.start(options);
        AtomicReference<DuckDatabase> opened = new AtomicReference<>();
        AtomicReference<TableOrigin> digested = new AtomicReference<>();
        try {
            job.parallel(2, task -> {
                if (task == 0) {
                    opened.set(DuckDatabase.open(Allowance.DEFAULT));
                } else {
                    digested.set(TableOrigin.ofParquet(List.of(), file, ReadOptions.defaults(), job));
                    DuckDatabase.warmUp();
                }
            });
            if (!ParquetLoader.isParquet(file)) {
                throw new TieoutException(Code.FILE_ERROR, file + " is not a Parquet file.");
            }
            TableOrigin origin = requireNonNull(digested.get());
            String name = origin.name().orElseThrow();
            return ColumnTable.of(
                            Heap.guard(options, () -> ParquetLoader.read(requireNonNull(opened.get()), file, job)))
                    .withFacts(name, List.of(), origin.files(), List.of())
                    .withOrigins(new RowOrigin(RowOrigin.Kind.SOURCE, name, null, 0), row -> row + 1);
        } finally {
            Optional.ofNullable(opened.get()).ifPresent(DuckDatabase::close);
        }
    }
}
