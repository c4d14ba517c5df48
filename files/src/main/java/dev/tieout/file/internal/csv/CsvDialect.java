package dev.tieout.file.internal.csv;

import dev.tieout.file.internal.layout.SampleRow;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How the rows of a CSV file split into cells.
 *
 * @param padded whether spaces around cells are layout, as in "a, b, c", and not data
 * @param declared whether the first line is Excel's "sep=;"
 */
record CsvDialect(char separator, boolean padded, boolean declared) {
    /** No valid UTF-8 holds this byte, so it splits nothing. */
    private static final char NONE = 0xFF;

    private static final String SEPARATORS = "\t;|,";

    /** How well a separator fits: this many rows split into this many cells. */
    private record Fit(char separator, int rows, int width, List<SampleRow> sample) {
        boolean beats(Fit other) {
            return rows != other.rows ? rows > other.rows : width > other.width;
        }

        /** Decimal commas split rows evenly too, but into pieces that are no numbers or dates. */
        boolean explainsTheCommasOf(Fit other) {
            return other.separator == ',' && splitRows() >= other.splitRows() && figures() > other.figures();
        }

        private long splitRows() {
            return sample.stream().filter(row -> row.cells().size() > 1).count();
        }

        private long figures() {
            return sample.stream()
                    .flatMap(row -> row.values().stream())
                    .filter(SampleRow::isFigure)
                    .count();
        }

        SampleRow firstFullRow() {
            return sample.stream()
                    .filter(row -> row.cells().size() == width)
                    .findFirst()
                    .orElseThrow();
        }
    }

    static CsvDialect detect(byte[] head, FileRead reading) throws IOException {
        String start = new String(head, 0, Math.min(head.length, 6), StandardCharsets.ISO_8859_1);
        boolean declared = start.matches("(?i)sep=[\\p{Punct}\t][\r\n]");
        Optional<Character> given = reading.options().separatorChar();
        String candidates = given.isPresent() ? given.get().toString() : declared ? start.substring(4, 5) : SEPARATORS;
        Fit best = null;
        Fit rival = null;
        for (int i = 0; i < candidates.length(); i++) {
            Fit fit = fit(head, new CsvDialect(candidates.charAt(i), true, declared), reading);
            if (best != null && best.rows > 0 && best.explainsTheCommasOf(fit)) {
                break;
            }
            if (best == null || fit.beats(best)) {
                best = fit;
                rival = null;
            } else if (!best.beats(fit)) {
                rival = fit;
            }
        }
        if (best == null || best.rows == 0) {
            return new CsvDialect(candidates.length() == 1 ? candidates.charAt(0) : NONE, false, declared);
        }
        if (candidates.length() > 1 && isOneColumn(best)) {
            return new CsvDialect(NONE, false, declared);
        }
        if (rival != null && best.separator != '\t') {
            throw reading.error(
                    Code.AMBIGUOUS_FILE,
                    "its rows split as well at '" + best.separator + "' as at '" + rival.separator
                            + "'. Say which with " + OptionName.separator(best.separator) + ".");
        }
        return new CsvDialect(best.separator, isPadded(head, best, declared, reading), declared);
    }

    /** One heading over values such as 2,50, or over a few that hold the separator, is one column. */
    private static boolean isOneColumn(Fit fit) {
        if (fit.sample.get(0).cells().size() > 1) {
            return false;
        }
        SampleRow first = fit.firstFullRow();
        long splitRowsFromThere = fit.sample.stream()
                .filter(row -> row.number() >= first.number() && row.cells().size() > 1)
                .count();
        long rowsFromThere = fit.sample.stream()
                .filter(row -> row.number() >= first.number())
                .count();
        return splitRowsFromThere * 3 < rowsFromThere
                || (fit.separator == ',' && SampleRow.isFigure(String.join(",", first.cells())));
    }

    /** The header shows it: nobody means a space beside every separator as part of the names. */
    private static boolean isPadded(byte[] head, Fit fit, boolean declared, FileRead reading) throws IOException {
        int headerRow = fit.firstFullRow().number();
        for (SampleRow row : sample(head, new CsvDialect(fit.separator, false, declared), reading)) {
            if (row.number() == headerRow) {
                List<String> cells = row.cells();
                for (int i = 1; i < row.extent(); i++) {
                    if (!cells.get(i - 1).endsWith(" ") && !cells.get(i).startsWith(" ")) {
                        return false;
                    }
                }
                return true;
            }
        }
        return false;
    }

    private static Fit fit(byte[] head, CsvDialect dialect, FileRead reading) throws IOException {
        List<SampleRow> sample = sample(head, dialect, reading);
        Map<Integer, Integer> rowsOfWidth = new HashMap<>();
        Fit best = new Fit(dialect.separator, 0, 1, sample);
        for (SampleRow row : sample) {
            int width = row.cells().size();
            int rows = rowsOfWidth.getOrDefault(width, 0) + 1;
            rowsOfWidth.put(width, rows);
            Fit fit = new Fit(dialect.separator, rows, width, sample);
            if (width > 1 && fit.beats(best)) {
                best = fit;
            }
        }
        // A separator that splits the first row too is likelier than one that only splits decimal commas.
        boolean splitsHeader = best.rows > 0 && best.firstFullRow().hasOnlyLabels();
        return splitsHeader ? new Fit(best.separator, best.rows * 2, best.width, sample) : best;
    }

    private static List<SampleRow> sample(byte[] head, CsvDialect dialect, FileRead reading) throws IOException {
        List<SampleRow> rows = new ArrayList<>();
        int headerRow = reading.options().headerRowNumber().orElse(0);
        try {
            SampleRow.collect(
                    new CsvGrid(() -> new ByteArrayInputStream(head), dialect, 0, 0, reading), headerRow, rows);
        } catch (TieoutException e) {
            // Under the wrong separator, or where the head ends, quotes break. The rows before that still count.
            if (e.code() == Code.LIMIT_EXCEEDED) {
                throw e;
            }
        }
        rows.removeIf(row -> row.number() < headerRow || row.startsWithRule());
        return rows;
    }
}
