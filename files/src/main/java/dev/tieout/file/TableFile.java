package dev.tieout.file;

import dev.tieout.file.internal.AtomicFile;
import dev.tieout.file.internal.ColumnNotes;
import dev.tieout.file.internal.WorkbookWriter;
import dev.tieout.file.internal.csv.CsvWriter;
import dev.tieout.file.internal.read.TableReader;
import dev.tieout.table.RunOptions;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads and writes tables as CSV, TSV and XLSX, and reads every other {@link TableFormat} on the class path:
 * {@code Table bank = TableFile.read(Path.of("bank.csv"))}.
 *
 * <p>Reading tells the format from the content and each column's type from all its cells. Where a file can be read
 * in several ways, it throws {@link TieoutException.Code#AMBIGUOUS_FILE} and names the option that settles it.
 *
 * <p>A written file appears whole or not at all. A stream is flushed and left open.
 */
public final class TableFile {

    private TableFile() {}

    /** Reads a file. What was skipped or reinterpreted is logged: see {@link ReadResult#logNotices()}. */
    public static Table read(Path file) {
        return read(file, ReadOptions.defaults());
    }

    /** As {@link #read(Path)}, with options. */
    public static Table read(Path file, ReadOptions options) {
        return load(file, options).logNotices();
    }

    /** Reads a file, and returns the notices with the table instead of logging them. */
    public static ReadResult load(Path file, ReadOptions options) {
        return loadAll(List.of(file), List.of(options), RunOptions.defaults()).get(0);
    }

    /**
     * Reads an upload to its end, and leaves the stream open: {@code TableFile.read(part.getInputStream(), "bank.csv")}.
     * The name serves messages and origins. The bytes pass through a temporary file, which is deleted.
     *
     * @throws TieoutException with FILE_ERROR, AMBIGUOUS_FILE or LIMIT_EXCEEDED
     */
    public static Table read(InputStream in, String name) {
        return load(in, name, ReadOptions.defaults(), RunOptions.defaults()).logNotices();
    }

    /** As {@link #read(InputStream, String)}, with options and under a deadline. Nothing is logged. */
    public static ReadResult load(InputStream in, String name, ReadOptions options, RunOptions run) {
        Job job = Job.start(run);
        return Heap.guard(run, () -> new TableReader(name, options, ColumnNotes.none(), job, run.threads()).read(in));
    }

    /** Reads files in parallel, and returns their tables in the same order. Notices are logged. */
    public static List<Table> readAll(Path... files) {
        return loadAll(List.of(files), Collections.nCopies(files.length, ReadOptions.defaults()), RunOptions.defaults())
                .stream()
                .map(ReadResult::logNotices)
                .toList();
    }

    /** Reads files in parallel, each with the options at its position, under a deadline and with progress. */
    public static List<ReadResult> loadAll(List<Path> files, List<ReadOptions> options, RunOptions run) {
        Require.that(files.size() == options.size(), "Give one ReadOptions for each file.");
        return ColumnNotes.loadAll(files, options, i -> ColumnNotes.none(), run);
    }

    /** Writes a table in the format of the file's extension: .csv, .tsv or .xlsx. */
    public static void write(Table table, Path file) {
        write(table, file, RunOptions.defaults());
    }

    /** As {@link #write(Table, Path)}, under a deadline and with progress. */
    public static void write(Table table, Path file, RunOptions run) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".xlsx")) {
            writeXlsx(Map.of("Sheet1", table), file, run);
            return;
        }
        Require.that(
                name.endsWith(".csv") || name.endsWith(".tsv"),
                "Cannot tell the format of " + file + ". End its name in .csv, .tsv or .xlsx.");
        CsvWriter writer = new CsvWriter(ColumnTable.of(table), name.endsWith(".tsv") ? '\t' : ',', Job.start(run));
        AtomicFile.write(file, out -> writer.write(out, true));
    }

    /** Writes a table as UTF-8 CSV: NULL as an empty cell, ISO dates, plain numbers. */
    public static void writeCsv(Table table, OutputStream out) {
        writeCsv(table, out, RunOptions.defaults());
    }

    /** As {@link #writeCsv(Table, OutputStream)}, under a deadline and with progress. */
    public static void writeCsv(Table table, OutputStream out, RunOptions run) {
        writeSeparated(table, ',', out, run);
    }

    /** As {@link #writeCsv(Table, OutputStream, RunOptions)}, with tabs between the cells. */
    public static void writeTsv(Table table, OutputStream out, RunOptions run) {
        writeSeparated(table, '\t', out, run);
    }

    private static void writeSeparated(Table table, char separator, OutputStream out, RunOptions run) {
        CsvWriter writer = new CsvWriter(ColumnTable.of(table), separator, Job.start(run));
        AtomicFile.toStream(out, stream -> writer.write(stream, false));
    }

    /** Writes a workbook with a sheet for each entry, in the map's order. Limits are checked before anything is written. */
    public static void writeXlsx(Map<String, ? extends Table> sheets, Path file) {
        writeXlsx(sheets, file, RunOptions.defaults());
    }

    /** As {@link #writeXlsx(Map, Path)}, under a deadline and with progress. */
    public static void writeXlsx(Map<String, ? extends Table> sheets, Path file, RunOptions run) {
        AtomicFile.write(file, WorkbookWriter.ofTables(sheets, Job.start(run))::write);
    }

    /** As {@link #writeXlsx(Map, Path)}, to a stream. */
    public static void writeXlsx(Map<String, ? extends Table> sheets, OutputStream out) {
        AtomicFile.toStream(out, WorkbookWriter.ofTables(sheets, Job.start())::write);
    }
}
