package dev.tieout.file;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.Work;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An open XLSX file that is known not to unpack to more than the heap can hold. */
record WorkbookFile(ReadableWorkbook workbook, Reading reading) implements Closeable {
    /** A sheet's XML is streamed, and is several times the size of the table that it holds. */
    private static final int UNPACKED_HEAPS = 2;

    private static final int HIGHEST_COMPRESSION = 200;
    private static final long ALWAYS_UNPACKED = 100L << 20;

    static WorkbookFile open(Path file, Reading reading, Work work) {
        try {
            boolean styled = checkParts(file, reading, work);
            return new WorkbookFile(new ReadableWorkbook(file.toFile(), new ReadingOptions(styled, false)), reading);
        } catch (IOException | RuntimeException e) {
            throw damaged(e, reading);
        }
    }

    /** The reader reports a damaged file through many kinds of exception. */
    static TieoutException damaged(Exception cause, Reading reading) {
        if (cause instanceof TieoutException known) {
            return known;
        }
        if (Thread.currentThread().isInterrupted()) {
            return reading.error(Code.CANCELLED, "the thread was interrupted.");
        }
        String reason = Reading.quote(String.valueOf(cause.getMessage()));
        return reading.error(
                Code.FILE_ERROR,
                "it cannot be read as an XLSX workbook: " + reason + ". Save it again as \"Excel Workbook (.xlsx)\".");
    }

    /** Returns the sheet that the options name, or else the first visible one that holds a table. */
    Grid sheet() throws IOException {
        List<Sheet> sheets = workbook.getSheets().toList();
        List<String> names = sheets.stream().map(Sheet::getName).toList();
        Optional<String> given = reading.options().sheetName();
        int chosen = given.isPresent() ? Names.find(names, given.get()) : firstWithTable(sheets);
        if (chosen < 0) {
            throw reading.error(
                    Code.FILE_ERROR,
                    given.map(name -> "it has no sheet " + Reading.quote(name)).orElse("no visible sheet holds a row")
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
                    + Hint.sheet(others.get(0)) + ".");
        }
        return grid(sheets.get(chosen));
    }

    private int firstWithTable(List<Sheet> sheets) throws IOException {
        int firstWithRows = -1;
        for (Sheet sheet : sheets) {
            List<SampleRow> rows = sheet.getVisibility() == SheetVisibility.VISIBLE ? sample(sheet) : List.of();
            if (rows.stream().anyMatch(row -> row.filled() > 1)) {
                return sheet.getIndex();
            }
            firstWithRows = firstWithRows < 0 && !rows.isEmpty() ? sheet.getIndex() : firstWithRows;
        }
        return firstWithRows;
    }

    /** A fault in a sheet is reported if that sheet is read, not while it is looked at. */
    private List<SampleRow> sample(Sheet sheet) throws IOException {
        List<SampleRow> rows = new ArrayList<>();
        try {
            SampleRow.collect(grid(sheet), 0, rows);
        } catch (TieoutException e) {
            rows.add(new SampleRow(0, List.of("unreadable", "rows")));
        }
        return rows;
    }

    private Grid grid(Sheet sheet) {
        return new SheetGrid(sheet, new SheetCells(workbook.isDate1904()), reading);
    }

    private static String quoted(List<String> names) {
        return names.stream().map(Reading::quote).collect(Collectors.joining(", "));
    }

    /** Unpacks every part to count its bytes, since a zip's stated sizes may be false. Returns whether it has styles. */
    private static boolean checkParts(Path file, Reading reading, Work work) throws IOException {
        long limit = Math.min(
                UNPACKED_HEAPS * Runtime.getRuntime().maxMemory(),
                Math.max(ALWAYS_UNPACKED, HIGHEST_COMPRESSION * Files.size(file)));
        long unpacked = 0;
        boolean styled = false;
        byte[] chunk = new byte[1 << 16];
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                styled |= part.getName().toLowerCase(Locale.ROOT).contains("style");
                try (InputStream in = zip.getInputStream(part)) {
                    for (int count = 0; count >= 0; count = in.read(chunk)) {
                        work.checkpoint();
                        unpacked += count;
                        if (Math.max(unpacked, part.getSize()) > limit) {
                            throw reading.tooLarge("it unpacks to more than the " + Reading.megabytes(limit)
                                    + " allowed for a workbook of its size");
                        }
                    }
                }
            }
        }
        return styled;
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
