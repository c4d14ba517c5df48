package dev.tieout.file.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.spelling.DateSpellings;
import dev.tieout.file.internal.spelling.Spaces;
import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.internal.job.Heap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A row from the top or the bottom of a file, as text, for telling titles, header and footer from data. */
public record SampleRow(int number, List<String> cells) {
    private static final int ROWS = 60;
    private static final long BYTES_PER_CELL = 64;

    /** Adds the first rows that are not empty to the list, so that it holds them even if the scan then fails. */
    public static void collect(CellGrid grid, int throughRow, List<SampleRow> rows) throws IOException {
        grid.scan(new CellGrid.Sink() {
            private final List<String> cells = new ArrayList<>();

            @Override
            public void cell(int column, byte[] bytes, int from, int to) {
                Heap.reserve(BYTES_PER_CELL + to - from);
                cells.add(new String(bytes, from, to - from, UTF_8));
            }

            @Override
            public void numberCell(int column, byte[] bytes) {
                cell(column, bytes, 0, bytes.length);
            }

            @Override
            public boolean endRow(int row, int count) {
                SampleRow sample = new SampleRow(row, List.copyOf(cells));
                cells.clear();
                if (sample.filled() > 0) {
                    rows.add(sample);
                } else {
                    Heap.release(BYTES_PER_CELL * sample.cells.size());
                }
                return rows.size() < ROWS || row - ROWS < throughRow;
            }
        });
    }

    /** The stripped cell, or the empty text past the row's end. */
    String cell(int column) {
        return column < cells.size() ? Spaces.strip(cells.get(column)) : "";
    }

    public int filled() {
        return values().size();
    }

    /** The number of cells up to the last that holds something. */
    public int extent() {
        int extent = cells.size();
        while (extent > 0 && cell(extent - 1).isEmpty()) {
            extent--;
        }
        return extent;
    }

    public List<String> values() {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            if (!cell(i).isEmpty()) {
                values.add(cell(i));
            }
        }
        return values;
    }

    public boolean hasOnlyLabels() {
        for (String value : values()) {
            if (isFigure(value)) {
                return false;
            }
        }
        return true;
    }

    /** Whether it holds nothing but units, such as $, EUR, % or (kg), each above a column of figures. A dash is no unit. */
    boolean givesUnitsOf(List<SampleRow> below) {
        boolean hasUnit = false;
        for (int i = 0; i < cells.size(); i++) {
            if (!cell(i).matches("\\p{Pd}?")) {
                if (!isUnit(cell(i)) || !holdsFigures(below, i)) {
                    return false;
                }
                hasUnit = true;
            }
        }
        return hasUnit;
    }

    private static boolean isUnit(String value) {
        SpelledNumber amount = SpelledNumber.of("1 " + value);
        return value.equals("%")
                || value.matches("\\(\\D+\\)|\\[\\D+]")
                || (amount != null && amount.currency().equals(value));
    }

    private static boolean holdsFigures(List<SampleRow> rows, int column) {
        List<String> values = rows.stream()
                .map(row -> row.cell(column))
                .filter(value -> !value.isEmpty())
                .toList();
        return !values.isEmpty() && values.stream().allMatch(SampleRow::isFigure);
    }

    /** Tells a number or a date from a label. */
    public static boolean isFigure(String value) {
        SpelledNumber number = SpelledNumber.of(value);
        if (number != null && (number.hasMark() || !(number.hasCurrencyCode() || number.hasSide()))) {
            return true;
        }
        return isDate(value);
    }

    static boolean isDate(String value) {
        int digits = 0;
        for (int i = 0; i < value.length(); i++) {
            digits += Spaces.isDigit(value.charAt(i)) ? 1 : 0;
        }
        return value.length() >= 6
                && digits >= 3
                && SpelledNumber.of(value) == null
                && new DateSpellings(List.of()).read(value) != null;
    }

    /** Whether it is only a line that is drawn with marks, such as ----- or =====. */
    boolean isRule() {
        return values().stream()
                .allMatch(value -> isDrawn(value) && value.chars().distinct().count() == 1);
    }

    /** Whether its one cell starts with such a line, as a banner does. */
    public boolean startsWithRule() {
        return filled() == 1 && isDrawn(values().get(0));
    }

    private static boolean isDrawn(String value) {
        return "-=_*~`#".indexOf(value.charAt(0)) >= 0
                && value.startsWith(value.substring(0, 1).repeat(3));
    }

    String quoted() {
        return FileRead.quote(String.join(", ", values()));
    }
}
