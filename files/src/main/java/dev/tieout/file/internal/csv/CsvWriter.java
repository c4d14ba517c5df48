package dev.tieout.file.internal.csv;

import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes a table as CSV. Several threads spell blocks of rows, and only the calling one touches the stream. */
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
        CsvText[] texts = new CsvText[BLOCKS_OF_A_ROUND];
        Arrays.setAll(texts, i -> new CsvText(table.columns(), padded, separator));
        texts[0].addHeader(table.columnNames());
        texts[0].drainTo(out);
        for (int row = 0; row < table.rowCount(); ) {
            job.progress("Writing", row, table.rowCount());
            row = writeRound(row, texts, out);
        }
        out.flush();
    }

    /** Returns the first row that is left. */
    private int writeRound(int from, CsvText[] texts, OutputStream out) throws IOException {
        int[] bounds = new int[texts.length + 1];
        bounds[0] = from;
        int blocks = 0;
        for (;
                blocks < texts.length
                        && bounds[blocks] < table.rowCount()
                        && bytesOf(from, bounds[blocks]) < BYTES_OF_A_ROUND;
                blocks++) {
            bounds[blocks + 1] = endOfBlock(bounds[blocks]);
        }
        job.parallel(blocks, block -> {
            for (int row = bounds[block]; row < bounds[block + 1]; row++) {
                texts[block].addRow(row);
            }
        });
        for (int block = 0; block < blocks; block++) {
            job.checkpoint();
            texts[block].drainTo(out);
        }
        return bounds[blocks];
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
