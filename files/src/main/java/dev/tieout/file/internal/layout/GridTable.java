package dev.tieout.file.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.tieout.file.FileContent;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.spelling.ColumnName;
import dev.tieout.file.internal.spelling.DatePattern;
import dev.tieout.file.internal.spelling.Formulas;
import dev.tieout.table.Balances;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a table of the cells of a CSV file or a sheet: finds its header, its notes, its totals and its types. */
public final class GridTable {
    private final FileRead reading;
    private final boolean isSheet;
    private final Header header;
    private final List<String> names;
    private final Map<Integer, ColumnType> declared;
    private final List<DatePattern> patterns = new ArrayList<>();
    private final Body body;
    private final @Nullable Column[] columns;
    private @Nullable TieoutException refusal;

    private GridTable(CellGrid grid, FileRead reading) throws IOException {
        this.reading = reading;
        this.isSheet = grid.isSheet();
        this.header = Heap.guard(() -> Header.find(grid, reading));
        this.names = header.names();
        this.declared = reading.notes().types(names, reading);
        this.columns = new Column[names.size()];
        for (String format : reading.options().dateFormats()) {
            patterns.add(DatePattern.of(format));
        }
        this.body = Body.of(grid, header, reading);
    }

    public static FileContent read(CellGrid grid, FileRead reading) throws IOException {
        return new GridTable(grid, reading).content();
    }

    /** Totals are found by the numbers, but their labels spoil other columns. So a table that has any is typed twice. */
    private FileContent content() {
        Footer.remove(body, reading);
        int noticesBefore = reading.notices().size();
        long held = typeColumns();
        boolean keepsAll = reading.options().footerRowCount().orElse(-1) == 0;
        BitSet placeholders = keepsAll ? new BitSet() : placeholders();
        if (!placeholders.isEmpty()) {
            reading.notices().subList(noticesBefore, reading.notices().size()).clear();
            reading.notice("skipped "
                    + FileRead.rows(placeholders.cardinality(), body.rowNumber(placeholders.nextSetBit(0)))
                    + ": nothing but \"-\" or the like.");
            noticesBefore = reading.notices().size();
            body.remove(placeholders);
            Heap.release(held);
            held = typeColumns();
        }
        SummaryRows summaries = new SummaryRows(body, new RowShapes(body), keepsAll ? List.of() : amounts(), reading);
        List<Balances> balances = summaries.balances();
        if (!summaries.rows().isEmpty()) {
            reading.notices().subList(noticesBefore, reading.notices().size()).clear();
        }
        summaries.report();
        if (!summaries.rows().isEmpty()) {
            body.remove(summaries.rows());
            Heap.release(held);
            typeColumns();
        }
        if (refusal != null) {
            throw refusal;
        }
        body.reportOddRows();
        return new FileContent(table(), body::rowNumber, balances);
    }

    /** Returns the rows that have a mark such as "-" or N/A for a number or a date, and no other cell but dashes. */
    private BitSet placeholders() {
        int[] typed = IntStream.range(0, columns.length)
                .filter(i -> columns[i] != null && requireNonNull(columns[i]).type() != ColumnType.TEXT)
                .toArray();
        BitSet rows = new BitSet();
        if (typed.length == 0 || columns.length < 2) {
            return rows;
        }
        rows.set(0, body.size());
        Arrays.stream(typed).forEach(i -> rows.and(requireNonNull(columns[i]).nulls()));
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            reading.checkpoint();
            SampleRow cells = body.row(row);
            long marks =
                    Arrays.stream(typed).filter(i -> !cells.cell(i).isEmpty()).count();
            rows.set(
                    row,
                    marks > 0
                            && IntStream.range(0, columns.length)
                                    .allMatch(i -> Arrays.binarySearch(typed, i) >= 0
                                            || cells.cell(i).matches("\\p{Pd}*")));
        }
        return rows;
    }

    /** Returns the bytes that the typed columns take beside their cells. */
    private long typeColumns() {
        Typing[] typings = new Typing[columns.length];
        AtomicInteger next = new AtomicInteger();
        reading.job().parallel(Math.min(reading.threads(), columns.length), body.size(), thread -> {
            for (int i = next.getAndIncrement(); i < columns.length; i = next.getAndIncrement()) {
                typings[i] = type(i);
            }
        });
        refusal = null;
        long held = 0;
        for (Typing typing : typings) {
            reading.notices().addAll(typing.notices);
            refusal = refusal == null ? typing.refusal : refusal;
            held += typing.heldBytes;
        }
        return held;
    }

    /** What came of typing one column. */
    private record Typing(List<String> notices, @Nullable TieoutException refusal, long heldBytes) {}

    private Typing type(int index) {
        reading.checkpoint();
        FileRead ofColumn = reading.withOwnNotices();
        ColumnTyper typer = new ColumnTyper(body, isSheet, ofColumn, patterns);
        ColumnCells cells = body.column(index);
        long bytesBefore = cells.heapBytes();
        Column typed = null;
        TieoutException refused = null;
        try {
            typed = Heap.guard(() -> typer.typed(index, names.get(index), declared.get(index)));
        } catch (TieoutException e) {
            if (e.code() != Code.AMBIGUOUS_FILE && e.code() != Code.TYPE_MISMATCH) {
                throw e;
            }
            refused = e;
        }
        // Plain cells are adopted as they are. Any others stay beside their values.
        long own = typed == null || cells.shares(typed) ? 0 : typed.heapBytes();
        Heap.reserve(cells.heapBytes() - bytesBefore + own);
        columns[index] = typed;
        return new Typing(ofColumn.notices(), refused, own);
    }

    private List<AmountColumn> amounts() {
        List<AmountColumn> amounts = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] instanceof WordColumn numbers
                    && numbers.type() == ColumnType.NUMBER
                    && !ColumnName.isIdentifier(names.get(i))) {
                amounts.add(AmountColumn.of(numbers));
            }
        }
        return amounts;
    }

    private Table table() {
        List<String> keptNames = new ArrayList<>();
        List<Column> kept = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            String label = header.labels().get(i);
            if (label.isEmpty() && body.column(i).isEmpty()) {
                continue;
            }
            if (header.row() > 0 && !label.equals(names.get(i))) {
                reading.notice("column " + (i + 1) + " has " + (label.isEmpty() ? "no name" : "the name of another")
                        + " and is called " + FileRead.quote(names.get(i)) + ".");
            }
            keptNames.add(isSheet ? names.get(i) : Formulas.unguarded(names.get(i)));
            kept.add(requireNonNull(columns[i]));
        }
        return new ColumnTable(keptNames, kept);
    }
}
