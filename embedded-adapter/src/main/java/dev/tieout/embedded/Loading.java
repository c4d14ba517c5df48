package dev.tieout.embedded;

import static java.util.Objects.requireNonNull;

import dev.tieout.embedded.internal.Allowance;
import dev.tieout.embedded.internal.DuckDatabase;
import dev.tieout.embedded.internal.ParquetLoader;
import dev.tieout.embedded.internal.query.Catalog;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.ReadResult;
import dev.tieout.file.TableFile;
import dev.tieout.table.Table;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;

/** Starts DuckDB while the files are being read, loads the tables and seals it. A failure leaves nothing open. */
final class Loading {
    private final Job job;
    private final Allowance allowance;
    private final Map<List<String>, Table> tables = new LinkedHashMap<>();
    private final Map<List<String>, Path> parquetFiles = new LinkedHashMap<>();
    private final Map<List<String>, Path> otherFiles = new LinkedHashMap<>();
    private final List<ReadOptions> readOptions = new ArrayList<>();

    Loading(Job job, Allowance allowance) {
        this.allowance = allowance;
        this.job = job;
    }

    void add(List<String> name, Table table) {
        tables.put(name, table);
    }

    void add(List<String> name, Path file, ReadOptions options) {
        if (ParquetLoader.isParquet(file)) {
            Require.that(
                    options.equals(ReadOptions.defaults()),
                    "A Parquet file takes no ReadOptions: " + file + " declares its own types.");
            parquetFiles.put(name, file);
        } else {
            otherFiles.put(name, file);
            readOptions.add(options);
        }
    }

    <T> T run(BiFunction<DuckDatabase, List<Catalog.Entry>, T> owner) {
        AtomicReference<DuckDatabase> opened = new AtomicReference<>();
        try {
            job.parallel(2, task -> {
                if (task == 0) {
                    opened.set(DuckDatabase.open(allowance));
                } else {
                    readFiles();
                    Translation.warmUp();
                }
            });
            DuckDatabase database = requireNonNull(opened.get());
            List<Catalog.Entry> entries = new ArrayList<>();
            tables.forEach((name, table) -> entries.add(database.heapTables().add(name, table, job)));
            parquetFiles.forEach((name, file) -> entries.add(ParquetLoader.load(database, name, file, job)));
            database.seal();
            return owner.apply(database, List.copyOf(entries));
        } catch (RuntimeException | Error e) {
            Optional.ofNullable(opened.get()).ifPresent(DuckDatabase::close);
            throw e;
        }
    }

    private void readFiles() {
        List<ReadResult> results =
                TableFile.loadAll(List.copyOf(otherFiles.values()), readOptions, job.remainingOptions());
        int next = 0;
        for (List<String> name : otherFiles.keySet()) {
            tables.put(name, results.get(next++).logNotices());
        }
    }
}
