package dev.tieout.file.internal.csv;

import dev.tieout.table.internal.job.Heap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Cuts text into numbered pieces of whole lines. Safe for several threads. */
final class PieceCutter {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long QUOTES = 0x2222222222222222L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    private static final int FARTHEST_SEARCH = 1 << 14;

    /** Java reads a file through a buffer of its own that is as large as the request. */
    private static final int CHUNK = 1 << 16;

    private final InputStream in;
    private final int pieceBytes;
    private byte[] startOfNext = {};
    private int count;
    private boolean isAtEnd;
    private boolean isStuck;

    /** Lines, without the break after the last. One thread fills it again and again. */
    static final class Piece {
        private final byte[] bytes;
        private int length;
        private int number;

        private Piece(byte[] bytes) {
            this.bytes = bytes;
        }

        int number() {
            return number;
        }

        InputStream open() {
            return new ByteArrayInputStream(bytes, 0, length);
        }
    }

    PieceCutter(InputStream in, int pieceBytes) {
        this.in = in;
        this.pieceBytes = pieceBytes;
    }

    Piece newPiece() {
        return new Piece(Heap.allocate(pieceBytes, () -> new byte[pieceBytes]));
    }

    synchronized boolean isAtEnd() {
        return isAtEnd;
    }

    /** Returns false at the end of the text, after a failure, and at a line that is longer than a piece. */
    synchronized boolean fill(Piece piece) throws IOException {
        if (isAtEnd || isStuck) {
            return false;
        }
        isStuck = true;
        byte[] bytes = piece.bytes;
        System.arraycopy(startOfNext, 0, bytes, 0, startOfNext.length);
        int length = startOfNext.length;
        while (length < bytes.length && !isAtEnd) {
            int read = in.read(bytes, length, Math.min(CHUNK, bytes.length - length));
            isAtEnd = read < 0;
            length += Math.max(0, read);
        }
        if (!isAtEnd) {
            int cut = likelyEndOfRow(bytes);
            if (cut < 0) {
                return false;
            }
            startOfNext = Arrays.copyOfRange(bytes, cut + 1, length);
            length = cut > 0 && bytes[cut - 1] == '\r' ? cut - 1 : cut;
        }
        piece.length = length;
        piece.number = count++;
        isStuck = false;
        return true;
    }

    /** Prefers a line feed after an even number of quotes. A lone one, as in 5" pipe, misleads, so it is only a guess. */
    private static int likelyEndOfRow(byte[] bytes) {
        boolean odd = hasOddQuotes(bytes);
        int last = -1;
        for (int at = bytes.length - 1; at >= 0 && (last < 0 || last - at < FARTHEST_SEARCH); at--) {
            if (bytes[at] == '\n' && !odd) {
                return at;
            }
            last = last < 0 && bytes[at] == '\n' ? at : last;
            odd ^= bytes[at] == '"';
        }
        return last;
    }

    private static boolean hasOddQuotes(byte[] bytes) {
        long flips = 0;
        int at = 0;
        for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long difference = (long) WORDS.get(bytes, at) ^ QUOTES;
            // The high bit of each byte tells that it is no quote. Eight of them leave the parity as it is.
            flips ^= difference | ((difference & LOW_BITS) + LOW_BITS);
        }
        int quotes = Long.bitCount(flips & ~LOW_BITS);
        for (; at < bytes.length; at++) {
            quotes += bytes[at] == '"' ? 1 : 0;
        }
        return quotes % 2 != 0;
    }
}
