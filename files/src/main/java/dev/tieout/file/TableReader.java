package dev.tieout.file;

import dev.tieout.file.internal.AtomicFile;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads one file: tells its format by its first bytes, then finds its header, its footer and its types. */
final class TableReader {
    private final Path file;
    private final FileRead reading;
    private final Job job;

    TableReader(Path file, ReadOptions options, Job job) {
        this.file = file;
        this.reading = new FileRead(file.toString(), options);
        this.job = job;
    }

    ReadResult read() {
        try {
            if (Files.isDirectory(file)) {
                throw reading.error(Code.FILE_ERROR, "it is a folder, not a file.");
            }
            boolean rereadable =
                    Files.isRegularFile(file) && file.getFileSystem().equals(FileSystems.getDefault());
            Table table = Heap.guard(() -> rereadable ? read(file) : readCopy());
            Heap.hold(table);
            return new ReadResult(table, reading.notices());
        } catch (IOException e) {
            throw AtomicFile.failure("read", file, e);
        } catch (UncheckedIOException e) {
            throw AtomicFile.failure("read", file, Objects.requireNonNull(e.getCause()));

        } catch (TieoutException e) {
            throw e.code() == Code.LIMIT_EXCEEDED
                            && !String.valueOf(e.getMessage()).startsWith(file.toString())
                    ? new TieoutException(e.code(), file + ": " + e.getMessage(), e)
                    : e;
        }
    }

    /** A pipe can be read only once, and an entry of a jar is not a File. */
    private Table readCopy() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            Path copy = Files.createTempFile("tieout", null);
            try (OutputStream out = Files.newOutputStream(copy)) {
                byte[] chunk = new byte[1 << 16];
                long size = 0;
                for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                    job.checkpoint();
                    size += count;
                    Heap.require(size / CsvGrid.MOST_BYTES_PER_BYTE_HELD);
                    out.write(chunk, 0, count);
                }
                return read(copy);
            } finally {
                Files.delete(copy);
            }
        }
    }

    private Table read(Path source) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(source)) {
            start = in.readNBytes(4);
        }
        String other = switch (new String(start, StandardCharsets.ISO_8859_1)) {
            case "\u00D0\u00CF\u0011\u00E0" ->
                "an .xls workbook, or one with a password. Save it as .xlsx without a password";
            case "PAR1" -> "a Parquet file. Read it with EmbeddedSource";
            case "%PDF" -> "a PDF document. Export its table as CSV or XLSX";
            case "\u001F\u008B\b\0", "\u001F\u008B\b\b" -> "compressed with gzip. Unpack it first";
            default -> null;
        };
        if (other != null) {
            throw reading.error(Code.FILE_ERROR, "it is " + other + ".");
        }
        if (start.length == 4 && start[0] == 'P' && start[1] == 'K' && start[2] == 3) {
            try (WorkbookFile workbook = WorkbookFile.open(source, reading, job)) {
                return table(workbook.sheet());
            }
        }
        CsvText text = CsvText.of(source, start, reading.options());
        while (true) {
            try {
                CsvText decoded = text;
                return Heap.guard(() -> table(CsvGrid.of(decoded, reading)));
            } catch (CharacterCodingException e) {
                reading.notices().clear();
                text = text.detected(reading);
            }
        }
    }

    private Table table(CellGrid grid) throws IOException {
        Header header = Heap.guard(() -> Header.find(grid, reading));
        List<String> names = header.names();
        Map<Integer, ColumnType> declared = new HashMap<>();
        for (Map.Entry<String, ColumnType> entry :
                reading.options().columnTypes().entrySet()) {
            if (reading.options().isShared() && Names.find(names, entry.getKey()) < 0) {
                reading.notice(
                        "it has no column " + Names.quote(entry.getKey()) + " to read as " + entry.getValue() + ".");
            } else {
                declared.put(Names.resolve(names, entry.getKey(), file.toString()), entry.getValue());
            }
        }
        Body body = new Body(grid, header, reading, job);
        grid.scan(body);
        Footer footer = new Footer(body, reading);
        body.reportOddRows();
        ColumnTyper typer = new ColumnTyper(body, grid.isSheet(), reading);
        List<String> kept = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            job.checkpoint();
            String label = header.labels().get(i);
            if (label.isEmpty() && body.column(i).isEmpty()) {
                continue;
            }
            if (header.row() > 0 && !label.equals(names.get(i))) {
                reading.notice("column " + (i + 1) + " has " + (label.isEmpty() ? "no name" : "the name of another")
                        + " and is called " + FileRead.quote(names.get(i)) + ".");
            }
            kept.add(grid.isSheet() ? names.get(i) : Formulas.unguarded(names.get(i)));
            int index = i;
            ColumnCells cells = body.column(i);
            long bytesBefore = cells.heapBytes();
            Column typed = Heap.guard(() -> typer.typed(index, names.get(index), declared.get(index)));
            // Plain cells are adopted as they are. Any others stay beside their values until the footer is verified.
            Heap.reserve(cells.heapBytes() - bytesBefore + (cells.shares(typed) ? 0 : typed.heapBytes()));
            columns.add(typed);
        }
        Table table = new ColumnTable(kept, columns);
        footer.verify(table, names);
        return table;
    }
}
