package dev.tieout.file.internal.layout;

import java.io.IOException;

/** The cells of a CSV file or of a sheet, before anything is known of headers or types. */
public interface CellGrid {
    /** Reads from the top until the sink has had enough. May be called again. */
    void scan(Sink sink) throws IOException;

    /** A guess that sizes arrays; 0 when there is none. */
    int expectedRows();

    /** Tells a sheet, whose cells have types and whose rows have no length of their own, from a text file. */
    boolean isSheet();

    /** Takes the cells of each row from left to right, with no gaps. */
    interface Sink {
        /** Takes UTF-8 text, from a buffer that is reused. */
        void cell(int column, byte[] bytes, int from, int to);

        /** Takes a workbook's number, whose point is known to be a decimal point. */
        void numberCell(int column, byte[] bytes);

        /** Ends a row, counted from 1, of that many cells. Returns false to stop. */
        boolean endRow(int row, int cells);
    }
}
