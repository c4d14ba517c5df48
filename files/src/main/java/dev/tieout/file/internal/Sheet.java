package dev.tieout.file.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.Wording;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/** What goes on one sheet of a workbook, top to bottom. Making one refuses what a sheet cannot hold. */
public record Sheet(String name, List<Block> blocks) {
    /** The significant digits that Excel keeps. */
    public static final int DIGITS = 15;

    public static final int LONGEST_TEXT = 32_767;
    private static final int MOST_ROWS = 1_048_576;
    private static final int MOST_COLUMNS = 16_384;

    /** Lines of text, of which the first is a heading, above a table, which may have no columns. */
    public record Block(List<String> lines, ColumnTable table) {
        int height() {
            return lines.size() + (table.columns().isEmpty() ? 0 : 1 + table.rowCount());
        }
    }

    public Sheet {
        requireRoom(
                name,
                blocks.stream().mapToLong(block -> block.height() + 1L).sum() - 2,
                blocks.stream()
                        .mapToInt(block -> block.table.columns().size())
                        .max()
                        .orElse(0));
        for (Block block : blocks) {
            if (Stream.concat(block.lines.stream(), block.table.columnNames().stream())
                    .anyMatch(text -> text.length() > LONGEST_TEXT)) {
                throw tooLong(name, "a heading");
            }
            requireShortTexts(name, block.table);
        }
    }

    public static Sheet of(String name, ColumnTable table) {
        return new Sheet(name, List.of(new Block(List.of(), table)));
    }

    /** Refuses a table of this size, which need not exist yet. */
    public static void requireRoom(String name, long rows, int columns) {
        if (rows >= MOST_ROWS || columns > MOST_COLUMNS) {
            throw tooLarge(
                    name,
                    "has " + rows + " rows below its header and " + columns
                            + " columns, but a sheet holds 1,048,576 rows, the header included, and 16,384 columns");
        }
    }

    public static void requireShortTexts(String name, ColumnTable table) {
        for (int i = 0; i < table.columns().size(); i++) {
            if (table.column(i) instanceof TextColumn texts) {
                for (int row = 0; row < texts.size(); row++) {
                    if (texts.length(row) > LONGEST_TEXT && texts.present(row).length() > LONGEST_TEXT) {
                        throw tooLong(
                                name,
                                "a text in row " + (row + 2) + ", column "
                                        + quote(table.columnNames().get(i)));
                    }
                }
            }
        }
    }

    /** Such a sheet gets a frozen header and filters. */
    boolean isOneTable() {
        return blocks.size() == 1 && blocks.get(0).lines.isEmpty();
    }

    static String quote(String name) {
        return '"' + Wording.printable(name) + '"';
    }

    private static TieoutException tooLong(String sheet, String what) {
        return tooLarge(sheet, "has " + what + ", longer than the 32,767 characters that a cell holds");
    }

    private static TieoutException tooLarge(String sheet, String why) {
        return new TieoutException(
                Code.LIMIT_EXCEEDED, "Sheet " + quote(sheet) + " " + why + ". Nothing was written. Use CSV.");
    }

    /** Writes sheets as one workbook. */
    public static void write(List<Sheet> sheets, OutputStream out, Job job) throws IOException {
        new WorkbookWriter(sheets, job).write(out);
    }
}
