package dev.tieout.file.internal.xlsx;

import dev.tieout.file.internal.layout.CellGrid;
import dev.tieout.file.internal.layout.SampleRow;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.text.Names;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** An open XLSX file that is known to be undamaged, and to fit the memory limit. */
record WorkbookFile(WorkbookXml book, FileRead reading) implements Closeable {
    static WorkbookFile open(FileRead reading) {
        try {
            WorkbookParts.check(reading.path(), reading, reading.job());
            return new WorkbookFile(new WorkbookXml(reading.path()), reading);
        } catch (IOException | RuntimeException e) {
            throw damaged(e, reading);
        }
    }

    /** A damaged file shows through many kinds of exception. */
    static TieoutException damaged(Exception cause, FileRead reading) {
        if (cause instanceof TieoutException known) {
            return known;
        }
        if (Thread.currentThread().isInterrupted()) {
            return reading.error(Code.CANCELLED, "the thread was interrupted.");
        }
        String reason = FileRead.quote(String.valueOf(cause.getMessage()));
        return reading.error(
                Code.FILE_ERROR,
                "it cannot be read as an XLSX workbook: " + reason + ". Save it again as \"Excel Workbook (.xlsx)\".");
    }

    /** Returns the sheet that the options name, or else the first visible one that holds a table. */
    CellGrid sheet() throws IOException {
        WorkbookIndex index = index();
        List<SheetGrid> sheets = index.tabs.stream()
                .map(tab -> new SheetGrid(book, index, tab.part(), reading))
                .toList();
        List<String> names = index.tabs.stream().map(WorkbookIndex.Tab::name).toList();
        Optional<String> given = reading.options().sheetName();
        int chosen = given.isPresent() ? Names.find(names, given.get()) : firstWithTable(index, sheets);
        if (chosen < 0) {
            throw reading.error(
                    Code.FILE_ERROR,
                    given.map(name -> "it has no sheet " + FileRead.quote(name)).orElse("no visible sheet holds a row")
                            + ". Its sheets are " + quoted(names) + ".");
        }
        reading.enterSheet(names.get(chosen));
        List<String> others = new ArrayList<>();
        for (int i = 0; i < sheets.size() && given.isEmpty(); i++) {
            if (i != chosen && !sample(sheets.get(i)).isEmpty()) {
                others.add(names.get(i));
            }
        }
        if (!others.isEmpty()) {
            reading.notice("only this sheet was read, not " + quoted(others) + ". Choose another with "
                    + OptionName.sheet(others.get(0)) + ".");
        }
        return sheets.get(chosen);
    }

    private int firstWithTable(WorkbookIndex index, List<SheetGrid> sheets) throws IOException {
        int firstWithRows = -1;
        for (int i = 0; i < sheets.size(); i++) {
            List<SampleRow> rows = index.tabs.get(i).isVisible() ? sample(sheets.get(i)) : List.of();
            if (rows.stream().anyMatch(row -> row.filled() > 1)) {
                return i;
            }
            firstWithRows = firstWithRows < 0 && !rows.isEmpty() ? i : firstWithRows;
        }
        return firstWithRows;
    }

    /** A fault in a sheet is reported if that sheet is read, not while it is looked at. */
    private List<SampleRow> sample(SheetGrid sheet) throws IOException {
        List<SampleRow> rows = new ArrayList<>();
        try {
            Heap.guard(() -> {
                SampleRow.collect(sheet, 0, rows);
                return rows;
            });
        } catch (TieoutException e) {
            if (e.code() == Code.LIMIT_EXCEEDED) {
                throw e;
            }
            rows.add(new SampleRow(0, List.of("unreadable", "rows")));
        }
        return rows;
    }

    private WorkbookIndex index() {
        try {
            return new WorkbookIndex(book);
        } catch (IOException | RuntimeException e) {
            throw damaged(e, reading);
        }
    }

    private static String quoted(List<String> names) {
        return names.stream().map(FileRead::quote).collect(Collectors.joining(", "));
    }

    @Override
    public void close() throws IOException {
        book.close();
    }
}
