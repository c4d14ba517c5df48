package dev.tieout.file.internal.read;

import dev.tieout.file.FileContent;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.ReadResult;
import dev.tieout.file.TableFormat;
import dev.tieout.file.internal.AtomicFile;
import dev.tieout.file.internal.ColumnNotes;
import dev.tieout.file.internal.csv.CsvFormat;
import dev.tieout.file.internal.csv.CsvGrid;
import dev.tieout.file.internal.csv.CsvPieces;
import dev.tieout.file.internal.json.JsonLinesFormat;
import dev.tieout.file.internal.xlsx.XlsxFormat;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicReference;

/** Reads one file or upload with the format that recognises it, and notes on the table where it came from. */
public final class TableReader {
    public static final long WORTH_A_THREAD = 1 << 18;

    private static final int CHUNK = 1 << 16;

    private final String name;
    private final ReadOptions options;
    private final ColumnNotes notes;
    private final Job job;
    private final int threads;

    public TableReader(String name, ReadOptions options, ColumnNotes notes, Job job, int threads) {
        this.notes = notes;
        this.name = name;
        this.options = options;
        this.job = job;
        this.threads = threads;
    }

    public ReadResult read(Path file) {
        return result(() -> {
            if (Files.isDirectory(file)) {
                throw new TieoutException(Code.FILE_ERROR, name + ": it is a folder, not a file.");
            }
            if (Files.isRegularFile(file) && file.getFileSystem().equals(FileSystems.getDefault())) {
                return table(file);
            }
            try (InputStream in = Files.newInputStream(file)) {
                return tableOfCopy(in);
            }
        });
    }

    public ReadResult read(InputStream in) {
        return result(() -> tableOfCopy(in));
    }

    private ReadResult result(Job.Task<Table, IOException> read) {
        try {
            Table table = Heap.guard(read);
            Heap.hold(table);
            return new ReadResult(table, table.notices());
        } catch (IOException e) {
            throw AtomicFile.failure("read", name, e);
        } catch (UncheckedIOException e) {
            throw AtomicFile.failure("read", name, Objects.requireNonNull(e.getCause()));
        } catch (TieoutException e) {
            throw e.code() == Code.LIMIT_EXCEEDED
                            && !String.valueOf(e.getMessage()).startsWith(name)
                    ? new TieoutException(e.code(), name + ": " + e.getMessage(), e)
                    : e;
        }
    }

    /** A stream can be read only once, and formats look at a file before they read it. */
    private Table tableOfCopy(InputStream in) throws IOException {
        Path copy = Files.createTempFile("tieout", null);
        try (OutputStream out = Files.newOutputStream(copy)) {
            byte[] chunk = new byte[CHUNK];
            long size = 0;
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                job.checkpoint();
                size += count;
                Heap.require(size / CsvGrid.MOST_BYTES_PER_BYTE_HELD);
                out.write(chunk, 0, count);
            }
            return table(copy);
        } finally {
            Files.delete(copy);
        }
    }

    private Table table(Path file) throws IOException {
        FileRead reading = new FileRead(name, file, options, notes, job, threads);
        TableFormat format = formatOf(reading);
        String shortName = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
        FileContent content = content(reading, format);
        RowOrigin place = new RowOrigin(RowOrigin.Kind.FILE, shortName, reading.sheet(), 0);
        return ColumnTable.of(content.table())
                .withOrigins(place, content.lines())
                .withFacts(shortName, reading.notices(), reading.digest().under(shortName), content.balances());
    }

    /** A large file is hashed on a second thread, so that its digest adds no time. Pieces share their threads with it. */
    private FileContent content(FileRead reading, TableFormat format) throws IOException {
        long size = Files.size(reading.path());
        if (options.skipsDigest()
                || size < WORTH_A_THREAD
                || (threads > 1 && format instanceof CsvFormat && CsvPieces.pieceBytes(size) > 0)) {
            return reading.readWith(format);
        }
        AtomicReference<FileContent> read = new AtomicReference<>();
        // The format and the progress listener stay on the calling thread, whichever task that gets.
        Thread caller = Thread.currentThread();
        job.parallel(2, task -> {
            try {
                if (Thread.currentThread().equals(caller) && read.get() == null) {
                    read.set(reading.readWith(format));
                } else {
                    reading.digest().workOut();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return read.get() == null ? reading.readWith(format) : Objects.requireNonNull(read.get());
    }

    private TableFormat formatOf(FileRead reading) {
        List<TableFormat> formats = new ArrayList<>();
        options.givenFormat().ifPresentOrElse(formats::add, () -> {
            ServiceLoader.load(TableFormat.class).forEach(formats::add);
            formats.addAll(List.of(new XlsxFormat(), new JsonLinesFormat(), new CsvFormat()));
        });
        return formats.stream()
                .filter(format -> format.recognises(reading))
                .findFirst()
                .orElseThrow(() -> reading.error(
                        Code.FILE_ERROR,
                        options.givenFormat().isPresent()
                                ? "it is not of the format that was given."
                                : "it is " + reading.kind().description() + "."));
    }
}
