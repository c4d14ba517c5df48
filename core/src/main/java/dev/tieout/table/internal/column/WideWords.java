package dev.tieout.table.internal.column;

import dev.tieout.table.internal.job.Heap;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Whole numbers that span several longs, kept as one array for each word. */
final class WideWords {
    private WideWords() {}

    static long[][] allocate(int width, int rows) {
        return Heap.allocate(8L * width * rows, () -> {
            long[][] words = new long[width][];
            for (int word = 0; word < width; word++) {
                words[word] = new long[rows];
            }
            return words;
        });
    }

    static int widthOf(BigInteger value) {
        return value.bitLength() / Long.SIZE + 1;
    }

    static BigInteger read(long[][] words, int row) {
        if (words.length == 1) {
            return BigInteger.valueOf(words[0][row]);
        }
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
        for (long[] word : words) {
            bytes.putLong(word[row]);
        }
        return new BigInteger(bytes.array());
    }

    static void write(long[][] words, int row, BigInteger value) {
        for (int word = 0; word < words.length; word++) {
            words[word][row] =
                    value.shiftRight((words.length - 1 - word) * Long.SIZE).longValue();
        }
    }

    /** Puts sign words in front of the first rows' words, which stay shared. */
    static long[][] widened(long[][] words, int width, int rows) {
        int added = width - words.length;
        long[][] wider = Arrays.copyOf(allocate(added, words[0].length), width);
        System.arraycopy(words, 0, wider, added, words.length);
        for (int word = 0; word < added; word++) {
            for (int row = 0; row < rows; row++) {
                wider[word][row] = words[0][row] >> 63;
            }
        }
        return wider;
    }
}
