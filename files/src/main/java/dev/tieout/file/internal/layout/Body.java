package dev.tieout.file.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects the rows below the header, column by column, and remembers where in the file each stood. */
final class Body implements CellGrid.Whole, CellGrid.Part {
    private static final int FIRST_CAPACITY = 1 << 10;
    private static final long BYTES_PER_COLUMN = 512;
    private static final int ROWS_PER_CHECKPOINT = 1 << 14;

    /** Writing to more large arrays in turn defeats the processor's cache, so that even one thread gains by pieces. */
    private static final int MOST_COLUMNS_AT_ONCE = 16;

    private final FileRead reading;
    private final Job job;
    private final Thread reader = Thread.currentThread();

    /** The body that this one collects pieces for, if any. */
    private final @Nullable Body whole;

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

    private Body(Header header, FileRead reading, boolean isSheet, int expectedRows, @Nullable Body whole) {
        this.reading = reading;
        this.job = reading.job();
        this.whole = whole;
        this.header = header;
        this.headerRow = whole == null ? header.lastRow() : 0;
        this.firstLabel = header.labels().get(0).getBytes(UTF_8);
        this.isSheet = isSheet;
        this.expectedRows = expectedRows;
        Heap.reserve(BYTES_PER_COLUMN * header.labels().size());
        this.columns = new ColumnCells[header.labels().size()];
        Arrays.setAll(columns, i -> new ColumnCells());
        grow();
    }

    static Body of(CellGrid grid, Header header, FileRead reading) throws IOException {
        if (grid.hasPieces() && (reading.threads() > 1 || header.labels().size() > MOST_COLUMNS_AT_ONCE)) {
            // A failed attempt must leave nothing on the account.
            Optional<Body> pieced = Heap.guard(() -> {
                Body attempt = new Body(header, reading, grid.isSheet(), grid.expectedRows(), null);
                return grid.scanInPieces(attempt) ? Optional.of(attempt) : Optional.empty();
            });
            if (pieced.isPresent()) {
                Heap.reserve(
                        BYTES_PER_COLUMN * header.labels().size() + pieced.get().heapBytes());
                return pieced.get();
            }
        }
        Body body = new Body(header, reading, grid.isSheet(), grid.expectedRows(), null);
        grid.scan(body);
        return body;
    }

    @Override
    public int headerRow() {
        return headerRow;
    }

    @Override
    public CellGrid.Part newPart() {
        return new Body(header, reading, isSheet, 0, this);
    }

    @Override
    public void handOver(int rowsBefore) {
        requireNonNull(whole).addAll(this, rowsBefore);
        for (int i = 0; i < columns.length; i++) {
            columns[i].restartLike(whole.columns[i]);
        }
        size = 0;
        rowNumbers = new RowNumbers();
        shortRows.clear();
        emptyRows.truncate(0);
        repeatedHeaders.truncate(0);
    }

    private void addAll(Body part, int rowsBefore) {
        while (size + (long) part.size >= capacity) {
            grow();
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].addAll(part.columns[i], 0, part.size);
        }
        for (int row = part.shortRows.nextSetBit(0); row >= 0; row = part.shortRows.nextSetBit(row + 1)) {
            shortRows.set(size + row);
        }
        for (int i = 0; i < part.emptyRows.size(); i++) {
            emptyRows.add(rowsBefore + part.emptyRows.get(i));
        }
        for (int i = 0; i < part.repeatedHeaders.size(); i++) {
            repeatedHeaders.add(rowsBefore + part.repeatedHeaders.get(i));
        }
        rowNumbers.addAll(part.rowNumbers, size, rowsBefore);
        lastRow = part.size == 0 ? lastRow : rowsBefore + part.lastRow;
        size += part.size;
        reportProgress();
    }

    private void reportProgress() {
        if (whole == null && Thread.currentThread().equals(reader)) {
            job.progress("Reading", size, Math.max(size, expectedRows));
        }
    }

    private long heapBytes() {
        long bytes = 0;
        for (ColumnCells column : columns) {
            bytes += column.heapBytes();
        }
        return bytes;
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
            reportProgress();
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
            Heap.release(heapBytes());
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
        capacity = capacity == 0
                ? Math.min(FIRST_CAPACITY, Math.max(16, expectedRows + 1))
                : capacity < expectedRows
                        ? (int) Math.min(expectedRows + 1L, 64L * capacity)
                        : Heap.grown(capacity, capacity + 1L);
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
