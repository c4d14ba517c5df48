package dev.tieout.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.function.IntToLongFunction;

/**
 * Writes a series of arrays as numbered blocks. A block holds the length of its whole array, the width of its values,
 * and then as many values as fit, little-endian and each as narrow as that block allows.
 */
final class BlockWriter {
    static final int HEADER = Integer.BYTES + 1;

    private static final int BYTES_PER_BLOCK = 1 << 18;
    private static final int VALUES_PER_BLOCK = 1 << 16;

    private final Sql sql;
    private final String reconciliation;
    private final String part;
    private int blocks;

    /** Replaces what the part held. */
    BlockWriter(Sql sql, String reconciliation, String part) throws SQLException {
        this.sql = sql;
        this.reconciliation = reconciliation;
        this.part = part;
        sql.update("DELETE FROM tieout_block WHERE reconciliation = ? AND part = ?", reconciliation, part);
    }

    void header(JsonNode header) throws SQLException {
        byte[] json = header.toString().getBytes(UTF_8);
        bytes(json, json.length);
    }

    void bytes(byte[] bytes, int length) throws SQLException {
        int from = 0;
        do {
            int count = Math.min(BYTES_PER_BLOCK, length - from);
            store(block(length, 1, count).put(bytes, from, count));
            from += count;
        } while (from < length);
    }

    void numbers(int length, IntToLongFunction values) throws SQLException {
        int from = 0;
        do {
            int to = from + Math.min(VALUES_PER_BLOCK, length - from);
            long magnitudes = 0;
            for (int i = from; i < to; i++) {
                long value = values.applyAsLong(i);
                magnitudes |= value ^ (value >> 63);
            }
            int width = magnitudes <= Byte.MAX_VALUE
                    ? 1
                    : magnitudes <= Short.MAX_VALUE ? 2 : magnitudes <= Integer.MAX_VALUE ? 4 : 8;
            ByteBuffer block = block(length, width, to - from);
            for (int i = from; i < to; i++) {
                long value = values.applyAsLong(i);
                switch (width) {
                    case 1 -> block.put((byte) value);
                    case 2 -> block.putShort((short) value);
                    case 4 -> block.putInt((int) value);
                    default -> block.putLong(value);
                }
            }
            store(block);
            from = to;
        } while (from < length);
    }

    private static ByteBuffer block(int length, int width, int count) {
        return ByteBuffer.allocate(HEADER + width * count)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(length)
                .put((byte) width);
    }

    @SuppressWarnings("ByteBufferBackingArray") // block() allocated it.
    private void store(ByteBuffer block) throws SQLException {
        byte[] data = block.array();
        sql.update(
                "INSERT INTO tieout_block VALUES (?, ?, ?, ?, ?)",
                reconciliation,
                part,
                blocks,
                checksum(reconciliation, part, blocks, data),
                data);
        blocks++;
    }

    static long checksum(String reconciliation, String part, int number, byte[] data) {
        return Checksum.ofBytes(data) ^ Checksum.ofFields(reconciliation, part, number);
    }
}
