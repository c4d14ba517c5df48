package dev.tieout.file.internal.csv;

import static java.util.Objects.requireNonNull;

import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Writes a table as CSV. Several threads spell blocks of rows, while the calling one alone writes the earlier ones. */
public record CsvWriter(ColumnTable table, char separator, Job job) {
    private static final int BYTES_OF_A_BLOCK = 1 << 18;
    private static final int BYTES_OF_A_VALUE = 12;
    private static final int BLOCKS_OF_A_ROUND = 16;
    private static final int BYTES_OF_A_ROUND = BLOCKS_OF_A_ROUND * BYTES_OF_A_BLOCK;

    /**
     * With {@code settlesMarks}, a column whose every number could be read as thousands, like 1.250, gains a zero.
     */
    public void write(OutputStream out, boolean settlesMarks) throws IOException {
        boolean[] padded = new boolean[table.columns().size()];
        for (int i = 0; i < padded.length; i++) {
            padded[i] = settlesMarks && leavesMarkOpen(table.column(i));
        }
        Round spelled = new Round(padded, out);
        Round next = new Round(padded, out);
        spelled.spellHeader();
        for (int row = 0; row < table.rowCount(); ) {
            job.progress("Writing", row, table.rowCount());
            row = next.spellWhileWriting(row, spelled);
            Round written = spelled;
            spelled = next;
            next = written;
        }
        spelled.write();
        out.flush();
    }

    /** Blocks of rows that are spelled side by side, and written in order. */
    private final class Round {
        private final CsvText[] texts = new CsvText[BLOCKS_OF_A_ROUND];
        private final OutputStream out;
        private int unwritten;

        Round(boolean[] padded, OutputStream out) {
            this.out = out;
            Arrays.setAll(texts, i -> new CsvText(table.columns(), padded, separator));
        }

        void spellHeader() {
            texts[0].addHeader(table.columnNames());
            unwritten = 1;
        }

        /** Returns the first row that is left. */
        int spellWhileWriting(int from, Round before) throws IOException {
            int[] bounds = new int[texts.length + 1];
            bounds[0] = from;
            while (unwritten < texts.length
                    && bounds[unwritten] < table.rowCount()
                    && bytesOf(from, bounds[unwritten]) < BYTES_OF_A_ROUND) {
                bounds[unwritten + 1] = endOfBlock(bounds[unwritten]);
                unwritten++;
            }
            Thread caller = Thread.currentThread();
            try {
                job.parallel(unwritten, block -> {
                    if (Thread.currentThread().equals(caller)) {
                        before.writeUnchecked();
                    }
                    for (int row = bounds[block]; row < bounds[block + 1]; row++) {
                        texts[block].addRow(row);
                    }
                });
            } catch (UncheckedIOException e) {
                throw requireNonNull(e.getCause());
            }
            // The helpers may have taken every block.
            before.write();
            return bounds[unwritten];
        }

        private void writeUnchecked() {
            try {
                write();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void write() throws IOException {
            for (int block = 0; block < unwritten; block++) {
                job.checkpoint();
                texts[block].drainTo(out);
            }
            unwritten = 0;
        }
    }

    /** A block is measured in bytes, so that the buffers stay small however long the texts are. */
    private int endOfBlock(int from) {
        int rows = Math.min(table.rowCount() - from, BYTES_OF_A_BLOCK / BYTES_OF_A_VALUE);
        while (rows > 1 && bytesOf(from, from + rows) > BYTES_OF_A_BLOCK) {
            rows -= 1 + rows / 4;
        }
        return from + rows;
    }

    private long bytesOf(int from, int to) {
        long bytes = 0;
        for (Column column : table.columns()) {
            bytes += column instanceof TextColumn texts
                    ? texts.start(to) - texts.start(from) + (long) (to - from)
                    : (long) BYTES_OF_A_VALUE * (to - from);
        }
        return bytes;
    }

    private static boolean leavesMarkOpen(Column column) {
        if (column instanceof WordColumn numbers && numbers.type() == ColumnType.NUMBER && numbers.scale() == 0) {
            return false;
        }
        boolean open = false;
        for (int row = 0; row < column.size() && column.type().isNumeric(); row++) {
            String cell = column.text(row);
            SpelledNumber number = cell == null ? null : SpelledNumber.of(cell);
            if (number != null && number.hasMark()) {
                if (number.value(',') == null) {
                    return false;
                }
                open = true;
            }
        }
        return open;
    }
}
