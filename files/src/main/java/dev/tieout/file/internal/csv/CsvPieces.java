package dev.tieout.file.internal.csv;

import dev.tieout.file.internal.layout.CellGrid;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import java.io.IOException;
import java.io.InputStream;

/**
 * Parses a large file on several threads. Each takes the next piece, parses it apart, and adds its rows in its turn.
 *
 * <p>A piece ends at a line break that is guessed to lie outside quotes, and the parser proves the guess. The first
 * piece starts a row. A piece that starts a row and parses to its end has no quote open there, so the next one starts a
 * row too. A piece that does not parse ends the attempt, and the caller reads the file as a whole. That also words every
 * error, in the order of the file.
 */
public final class CsvPieces {
    private static final int PIECE_BYTES = 1 << 19;
    private static final int FEWEST_PIECES = 8;

    private final CsvGrid grid;
    private final PieceCutter cutter;
    private final CellGrid.Whole whole;
    private int piecesAdded;
    private int linesAdded;
    private volatile boolean failed;

    private CsvPieces(CsvGrid grid, PieceCutter cutter, CellGrid.Whole whole) {
        this.grid = grid;
        this.cutter = cutter;
        this.whole = whole;
    }

    /** Returns how large the pieces of a file should be, or 0 if it is better read as a whole. */
    public static int pieceBytes(long fileBytes) {
        return fileBytes >= (long) FEWEST_PIECES * PIECE_BYTES ? PIECE_BYTES : 0;
    }

    /** Returns false if the file must be read as a whole. The sink is then of no use. */
    static boolean scan(CsvGrid grid, CellGrid.Whole whole) throws IOException {
        try (InputStream in = grid.text().open()) {
            return new CsvPieces(grid, new PieceCutter(in, grid.pieceBytes()), whole).scan();
        }
    }

    private boolean scan() {
        attempt(this::readFirstPiece);
        FileRead reading = grid.reading();
        Thread caller = Thread.currentThread();
        reading.job()
                .parallel(
                        failed ? 0 : reading.threads(),
                        task -> attempt(() -> {
                            if (!Thread.currentThread().equals(caller)) {
                                reading.digest().workOut();
                            }
                            return readFurtherPieces();
                        }));
        return !failed;
    }

    /** A refusal must not leave the task, since the job would then interrupt the threads that are to read again. */
    private void attempt(Job.Task<Boolean, IOException> work) {
        boolean succeeded = false;
        try {
            succeeded = work.run();
        } catch (IOException expected) {
            // Reading the whole file meets it again, or an earlier fault.
        } catch (TieoutException e) {
            if (e.code() != Code.FILE_ERROR && e.code() != Code.LIMIT_EXCEEDED) {
                throw e;
            }
        } finally {
            if (!succeeded) {
                fail();
            }
        }
    }

    private boolean readFirstPiece() throws IOException {
        PieceCutter.Piece piece = cutter.newPiece();
        if (!cutter.fill(piece)) {
            return false;
        }
        endTurn(grid.parse(piece.open(), grid.dialect().declared(), whole));
        return linesAdded >= whole.headerRow();
    }

    private boolean readFurtherPieces() throws IOException {
        PieceCutter.Piece piece = cutter.newPiece();
        CellGrid.Part part = whole.newPart();
        while (!failed && cutter.fill(piece)) {
            grid.reading().checkpoint();
            int lines = grid.parse(piece.open(), false, part);
            if (awaitTurn(piece.number())) {
                part.handOver(linesAdded);
                endTurn(lines);
            }
        }
        return cutter.isAtEnd();
    }

    private synchronized boolean awaitTurn(int piece) {
        try {
            while (piecesAdded < piece && !failed) {
                wait();
            }
            return !failed;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Job.cancelled();
        }
    }

    private synchronized void endTurn(int lines) {
        piecesAdded++;
        linesAdded += lines;
        notifyAll();
    }

    private synchronized void fail() {
        failed = true;
        notifyAll();
    }
}
