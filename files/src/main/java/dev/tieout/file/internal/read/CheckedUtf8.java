package dev.tieout.file.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Passes bytes on unchanged after the JDK's decoder has accepted them. The decoder slows down for good at the first byte
 * that is not ASCII, so it is spared the long runs of ASCII. Shortening such a run makes no text valid or invalid.
 */
final class CheckedUtf8 extends FilterInputStream {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int CHUNK = 1 << 12;

    private final CharsetDecoder decoder = UTF_8.newDecoder();

    /** Between two reads it holds the start of an unfinished character, if any. */
    private final ByteBuffer kept = ByteBuffer.allocate(CHUNK + Long.BYTES);

    private final CharBuffer discarded = CharBuffer.allocate(kept.capacity());

    CheckedUtf8(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] bytes, int from, int most) throws IOException {
        int count = in.read(bytes, from, most);
        for (int done = 0; done < count; done += CHUNK) {
            keep(bytes, from + done, from + Math.min(count, done + CHUNK));
            check(false);
        }
        if (count < 0) {
            check(true);
        }
        return count;
    }

    /** Leaves out each word of ASCII that follows another, or a whole character at the start. */
    private void keep(byte[] bytes, int from, int to) {
        byte[] target = kept.array();
        int end = kept.position();
        int at = from;
        while (end == 0 && at <= to - Long.BYTES && ((long) WORDS.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        for (long before = HIGH_BITS; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long high = (word | before) & HIGH_BITS;
            WORDS.set(target, end, word);
            // Without a branch, which could not be predicted.
            end += (int) ((high | -high) >> 63) & Long.BYTES;
            before = word;
        }
        kept.position(end).put(bytes, at, to - at);
    }

    private void check(boolean isAtEnd) throws CharacterCodingException {
        CoderResult result = decoder.decode(kept.flip(), discarded.clear(), isAtEnd);
        if (result.isError()) {
            result.throwException();
        }
        kept.compact();
    }
}
