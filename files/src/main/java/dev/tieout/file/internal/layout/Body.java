package dev.tieout.file.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Collects the rows below the header, column by column, and remembers where in the file each stood. */
final class Body implements CellGrid.Sink {
    private static final int FIRST_CAPACITY = 1 << 10;
    private static final long BYTES_PER_COLUMN = 512;
    private static final int ROWS_PER_CHECKPOINT = 1 << 14;

    private final FileRead reading;
    private final Job job;
    private final Header header;
    private final int headerRow;
    private final byte[] firstLabel;
    private final boolean isSheet;
    private final int expectedRows;
    private final ColumnCells[] columns;
    private final BitSet shortRows = new BitSet();
    private final IntList emptyRows = new IntList();
    private final IntList repeatedHeaders = new IntList();
    private RowNumbers rowNumbers = new RowNumbers();
    private int footerRows;
    private int size;
    private int capacity;
    private int lastRow;
    private boolean filled;
    private boolean startsLikeHeader;
    private String surplus = "";

    Body(CellGrid grid, Header header, FileRead reading, Job job) {
        this.reading = reading;
        this.job = job;
        this.header = header;
        this.headerRow = header.lastRow();
        this.firstLabel = header.labels().get(0).getBytes(UTF_8);
        this.isSheet = grid.isSheet();
        this.expectedRows = grid.expectedRows();
        Heap.reserve(BYTES_PER_COLUMN * header.labels().size());
        this.columns = new ColumnCells[header.labels().size()];
        Arrays.setAll(columns, i -> new ColumnCells());
        grow();
    }

    @Override
    public void cell(int column, byte[] bytes, int from, int to) {
        if (column >= columns.length) {
            surplus += surplus.isEmpty() ? Spaces.strip(new String(bytes, from, to - from, UTF_8)) : "";
        } else if (from == to) {
            columns[column].addNull();
        } else {
            if (!filled) {
                firstFilledCell(column, bytes, from, to);
            }
            columns[column].add(bytes, from, to);
        }
    }

    private void firstFilledCell(int column, byte[] bytes, int from, int to) {
        filled = bytes[from] > ' '
                || !Spaces.strip(new String(bytes, from, to - from, UTF_8)).isEmpty();
        startsLikeHeader = column == 0
                && to - from == firstLabel.length
                && Arrays.equals(bytes, from, to, firstLabel, 0, firstLabel.length);
    }

    @Override
    public void numberCell(int column, byte[] bytes) {
        cell(column, bytes, 0, bytes.length);
        if (column < columns.length) {
            columns[column].markLastAsWorkbookNumber();
        }
    }

    @Override
    public boolean endRow(int row, int cells) {
        if (cells == columns.length && filled && !startsLikeHeader && row > headerRow) {
            keep(row);
        } else {
            endOddRow(row, cells);
        }
        filled = false;
        if (row % ROWS_PER_CHECKPOINT == 0) {
            job.checkpoint();
            job.progress("Reading", size, Math.max(size, expectedRows));
        }
        return true;
    }

    private void keep(int row) {
        rowNumbers.add(size++, row);
        lastRow = row;
        if (size == capacity) {
            grow();
        }
    }

    private void endOddRow(int row, int cells) {
        for (int column = cells; column < columns.length; column++) {
            columns[column].addNull();
        }
        if (row > headerRow && !surplus.isEmpty()) {
            throw reading.error(
                    Code.FILE_ERROR,
                    row,
                    "it has " + cells + " cells and the table " + columns.length + " columns, so "
                            + FileRead.quote(surplus) + " belongs to none. "
                            + (isSheet
                                    ? "Give its column a heading"
                                    : "Put quotes around a cell that holds the separator")
                            + ", or name another header with " + OptionName.headerRow("N") + ".");
        }
        if (row == headerRow) {
            Heap.release(
                    Arrays.stream(columns).mapToLong(ColumnCells::heapBytes).sum());
            Arrays.setAll(columns, i -> new ColumnCells());
            reserve();
        } else if (row < headerRow) {
            truncate(size);
        } else if (!filled) {
            emptyRows.add(row);
            truncate(size);
        } else if (startsLikeHeader && columns.length > 1 && repeatsHeader()) {
            repeatedHeaders.add(row);
            truncate(size);
        } else {
            shortRows.set(size, cells < columns.length && !isSheet);
            keep(row);
        }
        surplus = "";
        startsLikeHeader = false;
    }

    private boolean repeatsHeader() {
        for (int i = 0; i < columns.length; i++) {
            if (!Spaces.strip(columns[i].spelling(size)).equals(header.labels().get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Grows toward the expected size in long strides, so that little is copied and a wrong guess wastes little. */
    private void grow() {
        capacity = size == 0
                ? Math.min(FIRST_CAPACITY, Math.max(16, expectedRows + 1))
                : size < expectedRows ? (int) Math.min(expectedRows + 1L, 64L * size) : Heap.grown(size, size + 1L);
        reserve();
    }

    private void reserve() {
        for (ColumnCells column : columns) {
            column.reserve(capacity);
        }
    }

    String label(int column) {
        return header.labels().get(column);
    }

    int size() {
        return size;
    }

    int width() {
        return columns.length;
    }

    ColumnCells column(int index) {
        return columns[index];
    }

    int rowNumber(int index) {
        return rowNumbers.of(index);
    }

    /** Whether the row had fewer separators than the header. */
    boolean isShort(int index) {
        return shortRows.get(index);
    }

    SampleRow row(int index) {
        List<String> cells = new ArrayList<>();
        for (ColumnCells column : columns) {
            cells.add(column.spelling(index));
        }
        return new SampleRow(rowNumber(index), cells);
    }

    void removeFooter(int rows) {
        footerRows = rows;
        truncate(size - rows);
    }

    int footerRows() {
        return footerRows;
    }

    void remove(BitSet rows) {
        RowNumbers kept = new RowNumbers();
        int count = 0;
        for (int row = rows.nextClearBit(0); row < size; row = rows.nextClearBit(row + 1)) {
            shortRows.set(count, shortRows.get(row));
            kept.add(count++, rowNumbers.of(row));
        }
        for (int i = 0; i < columns.length; i++) {
            job.checkpoint();
            long before = columns[i].heapBytes();
            columns[i] = columns[i].without(rows);
            Heap.release(before);
        }
        rowNumbers = kept;
        size = count;
    }

    private void truncate(int rows) {
        size = rows;
        for (ColumnCells column : columns) {
            column.truncate(rows);
        }
    }

    /** Reports the rows that were skipped or padded. Empty rows after the last are only the file's end. */
    void reportOddRows() {
        int empty = emptyRows.size();
        while (empty > 0 && emptyRows.get(empty - 1) > lastRow) {
            empty--;
        }
        if (empty > 0) {
            reading.notice("skipped " + FileRead.rows(empty, emptyRows.get(0)) + ": empty.");
        }
        if (repeatedHeaders.size() > 0) {
            reading.notice(
                    "skipped " + FileRead.rows(repeatedHeaders.size(), repeatedHeaders.get(0)) + ": the header again.");
        }
        BitSet kept = shortRows.get(0, size);
        if (!kept.isEmpty()) {
            reading.notice("found fewer cells than the header has in "
                    + FileRead.rows(kept.cardinality(), rowNumber(kept.nextSetBit(0)))
                    + ". The missing ones are NULL.");
        }
    }
}
