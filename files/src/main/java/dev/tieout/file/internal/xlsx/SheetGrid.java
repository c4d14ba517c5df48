package dev.tieout.file.internal.xlsx;

import static dev.tieout.file.internal.xlsx.WorkbookXml.attribute;
import static dev.tieout.file.internal.xlsx.WorkbookXml.nextChild;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.SheetText;
import dev.tieout.file.internal.layout.CellGrid;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.TieoutException.Code;
import java.io.IOException;
import java.math.BigDecimal;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The cells of a workbook's sheet, streamed. A formula gives the result that was saved with it. */
final class SheetGrid implements CellGrid {
    private static final int MOST_COLUMNS = 16_384;
    private static final int LETTERS = 26;
    private static final byte[] EMPTY = {};
    private static final String RECOMPUTE = " Open the workbook in a spreadsheet and save it again.";

    private final WorkbookXml book;
    private final WorkbookIndex index;
    private final String part;
    private final SheetCells cells;
    private final FileRead reading;
    private int row;
    private int zeroResults;
    private int otherResults;

    SheetGrid(WorkbookXml book, WorkbookIndex index, String part, FileRead reading) {
        this.book = book;
        this.index = index;
        this.part = part;
        this.cells = new SheetCells(index);
        this.reading = reading;
    }

    @Override
    public void scan(Sink sink) {
        row = 0;
        zeroResults = 0;
        otherResults = 0;
        try {
            boolean whole = book.walk(part, xml -> !xml.getLocalName().equals("row") || readRow(xml, sink));
            // Programs that write formulas without computing them save 0, and leave the work to the spreadsheet.
            if (whole && index.computesOnOpening && zeroResults > 0 && otherResults == 0) {
                throw reading.error(
                        Code.FILE_ERROR,
                        "every formula holds 0, and the workbook asks to be computed on opening." + RECOMPUTE);
            }
        } catch (IOException | RuntimeException e) {
            throw WorkbookFile.damaged(e, reading);
        }
    }

    private boolean readRow(XMLStreamReader xml, Sink sink) throws XMLStreamException {
        String number = attribute(xml, "r");
        row = Math.max(row + 1, number.isEmpty() ? 0 : Integer.parseInt(number));
        int column = 0;
        while (nextChild(xml)) {
            if (!xml.getLocalName().equals("c")) {
                WorkbookXml.skip(xml);
                continue;
            }
            String address = attribute(xml, "r");
            int own = address.isEmpty() ? column : columnOf(address);
            if (own < column || own >= MOST_COLUMNS) {
                throw new XMLStreamException("cell " + address + " is out of place");
            }
            while (column < own) {
                sink.cell(column++, EMPTY, 0, 0);
            }
            readCell(xml, address, column++, sink);
        }
        return sink.endRow(row, column);
    }

    private static int columnOf(String address) {
        int column = 0;
        for (int i = 0; i < address.length() && address.charAt(i) > '9' && column <= MOST_COLUMNS; i++) {
            column = column * LETTERS + Character.toUpperCase(address.charAt(i)) - 'A' + 1;
        }
        return column - 1;
    }

    private void readCell(XMLStreamReader xml, String address, int column, Sink sink) throws XMLStreamException {
        String type = attribute(xml, "t");
        String style = attribute(xml, "s");
        String value = null;
        String formula = null;
        while (nextChild(xml)) {
            switch (xml.getLocalName()) {
                case "v" ->
                    value = type.equals("str")
                            ? SheetText.decoded(xml.getElementText())
                            : xml.getElementText().strip();
                case "is" -> {
                    value = WorkbookXml.richText(xml);
                    type = "str";
                }
                case "f" -> formula = xml.getElementText();
                default -> WorkbookXml.skip(xml);
            }
        }
        if (formula != null) {
            countResult(address, formula, type, value);
        }
        if (value == null || value.isEmpty()) {
            sink.cell(column, EMPTY, 0, 0);
        } else if (type.isEmpty() || type.equals("n")) {
            sink.numberCell(column, cells.number(new BigDecimal(value), style).getBytes(UTF_8));
        } else {
            byte[] text = cells.other(type, value, style).getBytes(UTF_8);
            sink.cell(column, text, 0, text.length);
        }
    }

    /** A formula that gives the empty text is saved as text. One that was never computed is not. */
    private void countResult(String address, String formula, String type, @Nullable String value) {
        if (value == null || (value.isEmpty() && !type.equals("str"))) {
            throw reading.error(
                    Code.FILE_ERROR,
                    row,
                    "cell " + address + " holds the formula " + FileRead.quote("=" + formula) + " but not its result."
                            + RECOMPUTE);
        }
        zeroResults += value.equals("0") || value.equals("0.0") ? 1 : 0;
        otherResults += value.equals("0") || value.equals("0.0") || value.isEmpty() ? 0 : 1;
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
