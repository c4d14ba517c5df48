package dev.tieout.file.internal.layout;

import java.io.IOException;

/** The cells of a CSV file or of a sheet, before anything is known of headers or types. */
public interface CellGrid {
    /** Reads from the top until the sink has had enough. May be called again. */
    void scan(Sink sink) throws IOException;

    /** Whether {@link #scanInPieces} is worth a try. */
    default boolean hasPieces() {
        return false;
    }

    /** Reads all rows on several threads. Returns false if they must be scanned after all, into a new sink. */
    default boolean scanInPieces(Whole sink) throws IOException {
        return false;
    }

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

    /** A sink that takes the first rows itself, up to its header at least, and further rows through parts. */
    interface Whole extends Sink {
        int headerRow();

        Part newPart();
    }

    /** One thread's sink, whose rows count from 1 again in each piece. */
    interface Part extends Sink {
        /** Moves its rows to the end of the whole, which no other thread may do meanwhile. */
        void handOver(int rowsBefore);
    }
}
