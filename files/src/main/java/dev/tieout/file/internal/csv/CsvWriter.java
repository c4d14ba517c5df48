package dev.tieout.file.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.spelling.Formulas;
import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a table as UTF-8 with RFC 4180's quoting. */
public record CsvWriter(ColumnTable table, char separator, Job job) {
    private static final int CHUNK = 1 << 15;

    /**
     * With {@code settlesMarks}, a column whose every number could be read as thousands, like 1.250, gains a zero.
     */
    public void write(OutputStream out, boolean settlesMarks) throws IOException {
        StringBuilder text = new StringBuilder();
        List<String> names = table.columnNames();
        boolean[] padded = new boolean[names.size()];
        for (int i = 0; i < names.size(); i++) {
            padded[i] = settlesMarks && leavesMarkOpen(table.column(i));
            appendText(text, names.get(i));
            text.append(i + 1 < names.size() ? separator : '\n');
        }
        for (int row = 0; row < table.rowCount(); row++) {
            appendRow(text, row, padded);
            if (text.length() > CHUNK) {
                job.checkpoint();
                job.progress("Writing", row, table.rowCount());
                out.write(text.toString().getBytes(UTF_8));
                text.setLength(0);
            }
        }
        out.write(text.toString().getBytes(UTF_8));
        out.flush();
    }

    private void appendRow(StringBuilder text, int row, boolean[] padded) {
        for (int i = 0; i < padded.length; i++) {
            Column column = table.column(i);
            String cell = column.text(row);
            if (cell != null && column.type() == ColumnType.TEXT) {
                appendText(text, cell);
            } else if (cell != null) {
                text.append(cell).append(padded[i] && cell.contains(".") ? "0" : "");
            }
            text.append(i + 1 < padded.length ? separator : '\n');
        }
    }

    /** Quotes at every common separator, since a spreadsheet that splits at another would start a cell there. */
    private static void appendText(StringBuilder text, String value) {
        String cell = Formulas.guarded(value);
        boolean quoted = cell.isEmpty() || cell.startsWith(" ") || cell.endsWith(" ") || cell.charAt(0) == '\uFEFF';
        for (int i = 0; i < cell.length() && !quoted; i++) {
            char c = cell.charAt(i);
            quoted = c < ' ' || c == '"' || c == ',' || c == ';' || c == '|';
        }
        if (quoted) {
            text.append('"').append(cell.replace("\"", "\"\"")).append('"');
        } else {
            text.append(cell);
        }
    }

    private static boolean leavesMarkOpen(Column column) {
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
