package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.SpelledColumn;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The row that names a file's columns.
 *
 * @param row its number, or 0 when the file has none
 * @param lastRow the row after which the data begins: its own, or a row of units below it
 * @param labels its cells, stripped, one for each column; some may be empty or alike
 */
record Header(int row, int lastRow, List<String> labels) {
    private static final int TITLES_SHOWN = 10;
    private static final int LINES_OF_METADATA = 10;

    static Header find(CellGrid grid, FileRead reading) throws IOException {
        OptionalInt given = reading.options().headerRowNumber();
        List<SampleRow> rows = new ArrayList<>();
        SampleRow.collect(grid, given.orElse(0), rows);
        if (rows.isEmpty()) {
            throw reading.error(Code.FILE_ERROR, "it is empty. A table needs a header row at least.");
        }
        SampleRow header = given.isPresent() ? given(rows, given.getAsInt(), reading) : guess(rows, reading);
        int width = header.cells().size();
        int titles = 0;
        for (SampleRow row : rows) {
            if (row.number() > header.number() && (grid.isSheet() || header.number() == 0)) {
                width = Math.max(width, row.extent());
            } else if (row.number() < header.number() && ++titles <= TITLES_SHOWN) {
                reading.notice("skipped row " + row.number() + ", above the header: " + row.quoted() + ".");
            }
        }
        if (titles > TITLES_SHOWN) {
            reading.notice("skipped " + (titles - TITLES_SHOWN) + " more rows above the header.");
        }
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            labels.add(header.cell(i));
        }
        return new Header(header.number(), lastRow(header, rows, reading), labels);
    }

    private static int lastRow(SampleRow header, List<SampleRow> rows, FileRead reading) {
        int next = rows.indexOf(header) + 1;
        if (next == 0
                || next == rows.size()
                || !(rows.get(next).isRule() || rows.get(next).givesUnitsOf(rows.subList(next + 1, rows.size())))) {
            return header.number();
        }
        SampleRow units = rows.get(next);
        reading.notice("skipped row " + units.number() + (units.isRule() ? ", a line" : ", units")
                + " below the header: " + units.quoted() + ".");
        return units.number();
    }

    /** Returns a distinct name for each column. */
    List<String> names() {
        Set<String> taken = new HashSet<>(labels);
        Set<String> seen = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (String label : labels) {
            String name = label;
            if (label.isEmpty() || !seen.add(label)) {
                String stem = label.isEmpty() ? "Column " + (names.size() + 1) : label;
                name = stem;
                for (int copy = 2; !taken.add(name); copy++) {
                    name = stem + "_" + copy;
                }
            }
            names.add(name);
        }
        return names;
    }

    private static SampleRow given(List<SampleRow> rows, int number, FileRead reading) {
        if (number == 0) {
            return new SampleRow(0, List.of());
        }
        return rows.stream()
                .filter(row -> row.number() == number)
                .findFirst()
                .orElseThrow(() -> reading.error(
                        Code.FILE_ERROR, number, "it was given as the header row, but is empty or does not exist."));
    }

    /** The header is the first row that is as full as the table's rows, or the row of labels just above that. */
    private static SampleRow guess(List<SampleRow> rows, FileRead reading) {
        int usual = usualFill(rows);
        int at = 0;
        while (rows.get(at).filled() < usual || (rows.get(at).startsWithRule() && at + 1 < rows.size())) {
            at++;
        }
        SampleRow full = rows.get(at);
        SampleRow above = at == 0 ? null : rows.get(at - 1);
        boolean aboveMayBeHeader =
                above != null && !above.startsWithRule() && above.hasOnlyLabels() && above.filled() * 2 >= usual;
        SampleRow below = at + 1 < rows.size() ? rows.get(at + 1) : full;
        if (full.hasOnlyLabels()) {
            boolean allText = rows.subList(at, rows.size()).stream().allMatch(SampleRow::hasOnlyLabels);
            if (above != null && aboveMayBeHeader && allText && above.filled() > 1 && touches(above, full)) {
                throw eitherRow(above, full, reading);
            }
            if (at + 2 < rows.size()
                    && below.hasOnlyLabels()
                    && below.filled() >= usual
                    && labelsOverFigures(below, rows.get(at + 2)) > 1
                    && !below.values().equals(full.values())
                    && !below.isRule()
                    && !below.givesUnitsOf(rows.subList(at + 2, rows.size()))) {
                throw eitherRow(full, below, reading);
            }
            return underPreamble(rows, at, reading);
        }
        if (above != null && aboveMayBeHeader && !namesFigures(full, below)) {
            return above;
        }
        if (namesFigures(full, below) && (below.filled() < full.filled() || !below.hasOnlyLabels())) {
            return underPreamble(rows, at, reading);
        }
        // A line of metadata can be as full as the table under it.
        for (int i = at + 1; i + 1 < rows.size() && i <= at + LINES_OF_METADATA; i++) {
            if (rows.get(i).hasOnlyLabels()
                    && rows.get(i).filled() >= usual
                    && namesFigures(rows.get(i), rows.get(i + 1))) {
                return rows.get(i);
            }
        }
        throw reading.error(
                Code.AMBIGUOUS_FILE,
                full.number(),
                full.quoted() + " looks like data, not like column names. Give the header's row with "
                        + OptionName.headerRow(full.number()) + ", or say that there is none with "
                        + OptionName.headerRow(0)
                        + ".");
    }

    /** A block such as "Account, Main" can be as wide as a narrow table. An empty row sets it apart. */
    private static SampleRow underPreamble(List<SampleRow> rows, int at, FileRead reading) {
        SampleRow first = rows.get(at);
        for (int i = at + 1; i + 1 < rows.size() && i <= at + TITLES_SHOWN; i++) {
            SampleRow row = rows.get(i);
            if (!touches(rows.get(i - 1), row)
                    && row.filled() >= first.filled()
                    && row.hasOnlyLabels()
                    && !row.values().equals(first.values())
                    && namesFigures(row, rows.get(i + 1))) {
                throw eitherRow(first, row, reading);
            }
        }
        return first;
    }

    private static RuntimeException eitherRow(SampleRow first, SampleRow second, FileRead reading) {
        return reading.error(
                Code.AMBIGUOUS_FILE,
                "the header could be row " + first.number() + ", " + first.quoted() + ", or row " + second.number()
                        + ", " + second.quoted() + ". Say which with " + OptionName.headerRow(second.number()) + ".");
    }

    private static long labelsOverFigures(SampleRow labels, SampleRow figures) {
        return IntStream.range(0, labels.cells().size())
                .filter(i -> RowShapes.kind(labels.cell(i)) == RowShapes.Kind.WORDS
                        && !SpelledColumn.saysNoValue(labels.cell(i))
                        && SampleRow.isFigure(figures.cell(i)))
                .count();
    }

    private static boolean touches(SampleRow upper, SampleRow lower) {
        return upper.number() + 1 == lower.number();
    }

    /** A header may hold figures too, if it has a label over a figure or counts up years. */
    private static boolean namesFigures(SampleRow row, SampleRow below) {
        int labelled = 0;
        int unlabelled = 0;
        for (int i = 0; i < row.cells().size(); i++) {
            String cell = row.cell(i);
            if (cell.matches("(19|20)\\d\\d")) {
                labelled += row.cell(i + 1).equals(Integer.toString(Integer.parseInt(cell) + 1)) ? 1 : 0;
            } else if (SampleRow.isFigure(cell)) {
                unlabelled++;
            } else if (!cell.isEmpty() && SampleRow.isFigure(below.cell(i))) {
                labelled++;
            }
        }
        return labelled > unlabelled;
    }

    /** How many cells a row of the table fills, judged from the later rows, since titles come first. */
    private static int usualFill(List<SampleRow> rows) {
        int[] fills = new int[rows.size()];
        int count = 0;
        for (SampleRow row : rows) {
            if (row.filled() > 1) {
                fills[count++] = row.filled();
            }
        }
        if (count == 0) {
            return 1;
        }
        int from = (count - 1) / 2;
        Arrays.sort(fills, from, count);
        return fills[(from + count) / 2];
    }
}
