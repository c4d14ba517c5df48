package dev.tieout.file.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.layout.CellGrid;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The cells of a workbook's sheet, streamed. */
record SheetGrid(Sheet sheet, SheetCells cells, FileRead reading) implements CellGrid {
    @Override
    public void scan(Sink sink) {
        try (Stream<Row> stream = sheet.openStream()) {
            Iterator<Row> rows = stream.iterator();
            int number = 0;
            boolean more = true;
            while (more && rows.hasNext()) {
                Row row = rows.next();
                // A row without an address has the reader's own number, which counts from 0.
                number = Math.max(number + 1, row.getRowNum());
                for (int column = 0; column < row.getCellCount(); column++) {
                    pass(row.getCell(column), number, column, sink);
                }
                more = sink.endRow(number, row.getCellCount());
            }
        } catch (IOException | RuntimeException e) {
            throw WorkbookFile.damaged(e, reading);
        }
    }

    private void pass(@Nullable Cell cell, int row, int column, Sink sink) {
        if (cell != null && cell.getFormula() != null && SheetCells.lacksResult(cell)) {
            throw reading.error(
                    Code.FILE_ERROR,
                    row,
                    "cell " + cell.getAddress() + " holds the formula " + FileRead.quote("=" + cell.getFormula())
                            + " but not its result. Open the workbook in a spreadsheet and save it again.");
        }
        byte[] text = (cell == null ? "" : cells.spelling(cell)).getBytes(UTF_8);
        if (cell != null && cell.getValue() instanceof Number) {
            sink.numberCell(column, text);
        } else {
            sink.cell(column, text, 0, text.length);
        }
    }

    @Override
    public int expectedRows() {
        return 0;
    }

    @Override
    public boolean isSheet() {
        return true;
    }
}
