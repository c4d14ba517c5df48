package dev.tieout.file;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Require;
import dev.tieout.table.internal.TextColumn;
import dev.tieout.table.internal.Values;
import dev.tieout.table.internal.WordColumn;
import dev.tieout.table.internal.Work;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes tables as the sheets of a workbook, a few rows at a time. What Excel would change goes in as text. */
final class WorkbookWriter {
    private static final int LONGEST_TEXT = 32_767;
    private static final int CELLS_PER_FLUSH = 1 << 13;
    private static final int ROWS_MEASURED = 200;
    private static final int WIDEST = 60;
    private static final int MOST_DECIMALS_SHOWN = 15;
    private static final int MOST_EXPONENT = 300;
    private static final int FAST_COMPRESSION = 2;
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private final Map<String, ColumnTable> sheets = new LinkedHashMap<>();
    private final Work work;

    /** Refuses what a workbook cannot hold. */
    WorkbookWriter(Map<String, ? extends Table> tables, Work work) {
        this.work = work;
        Require.that(!tables.isEmpty(), "A workbook needs one sheet at least.");
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        tables.forEach((name, table) -> {
            Require.that(
                    name.matches("(?!')[^\\\\/?*:\\[\\]\\p{Cc}]{1,31}(?<!')") && names.add(name),
                    "A sheet cannot be named " + Reading.quote(name) + ". A name has 1 to 31 characters, none of"
                            + " \\ / ? * : [ ], no apostrophe at either end, and differs from the others.");
            sheets.put(name, fitting(name, ColumnTable.of(table)));
        });
    }

    void write(OutputStream out) throws IOException {
        // Not closed on failure: that would finish a cut workbook as if it were whole.
        Workbook workbook = new Workbook(CloseShieldOutputStream.wrap(out), "Tieout", null);
        workbook.setCompressionLevel(FAST_COMPRESSION);
        for (Map.Entry<String, ColumnTable> sheet : sheets.entrySet()) {
            write(sheet.getValue(), workbook.newWorksheet(sheet.getKey()));
        }
        workbook.finish();
        out.flush();
    }

    private void write(ColumnTable table, Worksheet sheet) throws IOException {
        int width = table.columns().size();
        for (int i = 0; i < width; i++) {
            putText(sheet, 0, i, table.columnNames().get(i));
            sheet.style(0, i).bold().fillColor("E7ECF2").set();
            sheet.width(i, shownWidth(table.columnNames().get(i), table.column(i)));
        }
        if (width > 0) {
            sheet.freezePane(0, 1);
            sheet.setAutoFilter(0, 0, table.rowCount(), width - 1);
        }
        int step = Math.max(1, CELLS_PER_FLUSH / Math.max(1, width));
        for (int from = 0; from < table.rowCount(); from += step) {
            int to = Math.min(table.rowCount(), from + step);
            for (int row = from; row < to; row++) {
                for (int i = 0; i < width; i++) {
                    put(sheet, row + 1, i, table.column(i).value(row));
                }
            }
            for (int i = 0; i < width; i++) {
                String format = format(table.column(i));
                if (format != null) {
                    sheet.range(from + 1, i, to, i).style().format(format).set();
                }
            }
            sheet.flush();
            work.checkpoint();
            work.progress("Writing", to, table.rowCount());
        }
        sheet.finish();
    }

    private static void put(Worksheet sheet, int row, int column, @Nullable Object cell) {
        Object value = cell instanceof Double number && Double.isFinite(number) ? Values.shortestDecimal(number) : cell;
        if (value instanceof BigDecimal number && survivesExcel(number)) {
            sheet.value(row, column, number);
        } else if (value instanceof LocalDate day && survivesExcel(day)) {
            sheet.value(row, column, day);
        } else if (value instanceof LocalDateTime time
                && survivesExcel(time.toLocalDate())
                && time.truncatedTo(ChronoUnit.MILLIS).equals(time)) {
            sheet.value(row, column, time);
        } else if (value instanceof Boolean truth) {
            sheet.value(row, column, truth);
        } else if (value != null) {
            putText(sheet, row, column, Values.text(value));
        }
    }

    private static void putText(Worksheet sheet, int row, int column, String value) {
        String text = SheetText.encoded(value);
        if (text.strip().length() == text.length()) {
            sheet.inlineString(row, column, text);
        } else {
            // Only rich text is marked so that a spreadsheet keeps the spaces around it.
            sheet.inlineString(row, column, RichText.builder().run(text).end().build());
        }
    }

    private static boolean survivesExcel(BigDecimal number) {
        int digits = SheetCells.EXCEL_DIGITS.getPrecision();
        int wholeDigits = number.precision() - number.scale();
        return wholeDigits <= digits
                && wholeDigits > -MOST_EXPONENT
                && (number.precision() <= digits || number.stripTrailingZeros().precision() <= digits);
    }

    private static boolean survivesExcel(LocalDate day) {
        return !day.isBefore(FIRST_DAY) && day.getYear() <= 9999;
    }

    private static @Nullable String format(Column column) {
        int scale = column instanceof WordColumn words ? words.scale() : 0;
        return switch (column.type()) {
            case DATE -> "yyyy-mm-dd";
            case TIMESTAMP_NTZ -> scale == 0 ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd hh:mm:ss.000";
            case NUMBER -> scale == 0 ? "0" : "#,##0." + "0".repeat(Math.min(scale, MOST_DECIMALS_SHOWN));
            default -> null;
        };
    }

    private static int shownWidth(String name, Column column) {
        int longest = 0;
        for (int row = 0; row < Math.min(column.size(), ROWS_MEASURED); row++) {
            String text = column.text(row);
            longest = Math.max(longest, text == null ? 0 : text.length());
        }
        int room = column.type() == ColumnType.TEXT ? 2 : 4 + longest / 4;
        return Math.min(WIDEST, Math.max(name.length() + 4, longest + room));
    }

    private static ColumnTable fitting(String sheet, ColumnTable table) {
        if (table.rowCount() >= Worksheet.MAX_ROWS || table.columns().size() > Worksheet.MAX_COLS) {
            throw tooLarge(
                    sheet,
                    "has " + table.rowCount() + " rows below its header and "
                            + table.columns().size()
                            + " columns, but a sheet holds 1,048,576 rows, the header included, and 16,384 columns");
        }
        for (String name : table.columnNames()) {
            if (table.column(name) instanceof TextColumn texts) {
                for (int row = 0; row < texts.size(); row++) {
                    if (texts.length(row) > LONGEST_TEXT && texts.present(row).length() > LONGEST_TEXT) {
                        throw tooLarge(
                                sheet,
                                "has a text in row " + (row + 2) + ", column " + Reading.quote(name)
                                        + ", longer than the 32,767 characters that a cell holds");
                    }
                }
            }
        }
        return table;
    }

    private static TieoutException tooLarge(String sheet, String why) {
        return new TieoutException(
                Code.LIMIT_EXCEEDED, "Sheet " + Reading.quote(sheet) + " " + why + ". Nothing was written. Use CSV.");
    }
}
