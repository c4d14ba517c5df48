package dev.tieout.file.internal.csv;

import dev.tieout.file.internal.layout.CellGrid;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import io.deephaven.csv.containers.ByteSlice;
import io.deephaven.csv.reading.cells.DelimitedCellGrabber;
import io.deephaven.csv.util.CsvReaderException;
import io.deephaven.csv.util.MutableBoolean;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * The cells of a CSV file, straight from the parser's buffer.
 *
 * @param pieceBytes how much of the text one thread parses at a time, or 0 for all of it
 */
public record CsvGrid(Utf8 text, CsvDialect dialect, int expectedRows, int pieceBytes, FileRead reading)
        implements CellGrid {
    /** A file is taken to be at most this many times the size of its table, so that a huge one is refused unread. */
    public static final int MOST_BYTES_PER_BYTE_HELD = 2;

    /** The parser doubles a buffer until a cell fits, and the cell is then copied and decoded. */
    public static final int BYTES_PER_BYTE_OF_A_ROW = 8;

    private static final int HEAD_BYTES = 1 << 17;
    private static final byte NO_ESCAPE = (byte) 0xFF;

    /** Opens the text from its start. */
    interface Utf8 {
        InputStream open() throws IOException;
    }

    public static CsvGrid of(FileRead reading) throws IOException {
        long size = Files.size(reading.path());
        Heap.require(size / MOST_BYTES_PER_BYTE_HELD);
        byte[] head;
        try (InputStream in = reading.openUtf8()) {
            head = in.readNBytes(HEAD_BYTES);
        }
        int lines = 1;
        for (int i = 0; i < head.length; i++) {
            lines += head[i] == '\n' ? 1 : 0;
            if (head[i] == 0 && lines == 1) {
                throw reading.error(
                        Code.FILE_ERROR,
                        "it is neither CSV text nor an XLSX workbook. If it is UTF-16 with no byte-order mark, say so"
                                + " with " + OptionName.charset("UTF-16LE") + ".");
            }
        }
        double rows = head.length < HEAD_BYTES ? lines : 1.02 * lines * size / head.length;
        CsvDialect dialect = Heap.guard(() -> CsvDialect.detect(head, reading));
        return new CsvGrid(reading::openUtf8, dialect, (int) rows, CsvPieces.pieceBytes(size), reading);
    }

    @Override
    public boolean isSheet() {
        return false;
    }

    @Override
    public void scan(Sink sink) throws IOException {
        try (InputStream in = text.open()) {
            parse(in, dialect.declared(), sink);
        }
    }

    @Override
    public boolean hasPieces() {
        return pieceBytes > 0;
    }

    @Override
    public boolean scanInPieces(Whole sink) throws IOException {
        return CsvPieces.scan(this, sink);
    }

    /** Returns how many lines it read. */
    int parse(InputStream in, boolean skipsFirstRow, Sink sink) throws IOException {
        Parser parser = new Parser(in, skipsFirstRow);
        while (parser.readRow(sink)) {
            // One call a row lets the JIT compile the work early.
        }
        return parser.cells.physicalRowNum() + 1;
    }

    private final class Parser {
        private final DelimitedCellGrabber cells;
        private final ByteSlice cell = new ByteSlice();
        private final MutableBoolean lastInRow = new MutableBoolean();
        private final MutableBoolean lastInFile = new MutableBoolean();

        private final boolean skipsFirstRow;
        private long bytesOfRow;

        Parser(InputStream in, boolean skipsFirstRow) {
            this.skipsFirstRow = skipsFirstRow;
            InputStream counted = new ProxyInputStream(in) {
                @Override
                protected void afterRead(int count) {
                    Heap.require(BYTES_PER_BYTE_OF_A_ROW * bytesOfRow);
                    bytesOfRow += count;
                }
            };
            cells = new DelimitedCellGrabber(
                    counted, (byte) '"', NO_ESCAPE, (byte) dialect.separator(), dialect.padded(), false);
        }

        boolean readRow(Sink sink) throws IOException {
            int row = cells.physicalRowNum() + 1;
            boolean skipped = row == 1 && skipsFirstRow;
            int column = 0;
            bytesOfRow = 0;
            do {
                nextCell(row, column);
                if (!skipped) {
                    sink.cell(column++, cell.data(), cell.begin(), cell.end());
                }
            } while (!lastInRow.booleanValue());
            return sink.endRow(row, column) && !lastInFile.booleanValue();
        }

        private void nextCell(int row, int column) throws IOException {
            try {
                cells.grabNext(cell, lastInRow, lastInFile);
            } catch (CsvReaderException e) {
                if (e.getCause() instanceof IOException cause) {
                    throw cause;
                }
                throw brokenQuotes(row, column, "opens a quote that is never closed");
            } catch (ArithmeticException e) {
                throw reading.error(Code.LIMIT_EXCEEDED, "one of its cells is over 1 GB.");
            } catch (TieoutException e) {
                throw e;
            } catch (RuntimeException e) {
                throw brokenQuotes(row, column, "has text after its closing quote");
            }
        }

        private RuntimeException brokenQuotes(int row, int column, String what) {
            return reading.error(
                    Code.FILE_ERROR,
                    row,
                    "cell " + (column + 1) + " " + what + ". Inside a quoted cell, write a quote twice.");
        }
    }
}
