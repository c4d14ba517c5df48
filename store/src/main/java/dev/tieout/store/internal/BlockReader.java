package dev.tieout.store.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Reads the arrays that a {@link BlockWriter} wrote, in the same order. */
final class BlockReader implements AutoCloseable {
    private static final int BLOCKS_PER_FETCH = 16;

    private final PreparedStatement statement;
    private final ResultSet blocks;
    private final Job job;
    private final String reconciliation;
    private final String part;
    private int next;

    BlockReader(Sql sql, String reconciliation, String part) throws SQLException {
        this.reconciliation = reconciliation;
        this.part = part;
        job = sql.job();
        statement = sql.prepare(
                "SELECT checksum, data FROM tieout_block WHERE reconciliation = ? AND part = ? ORDER BY number");
        statement.setFetchSize(BLOCKS_PER_FETCH);
        blocks = Sql.bind(statement, reconciliation, part).executeQuery();
    }

    Node header() throws SQLException {
        byte[] json = bytes(0);
        // The text, and a node for each few of its bytes.
        Heap.require(12L * json.length);
        return Json.parse(new String(json, UTF_8));
    }

    /** Returns the next array, with this many spare bytes at its end. */
    byte[] bytes(int spare) throws SQLException {
        ByteBuffer block = nextBlock();
        int length = block.getInt(0);
        byte[] bytes = Heap.allocate(length, () -> new byte[length + spare]);
        for (int at = 0; ; block = nextBlock()) {
            int count = block.remaining();
            block.get(bytes, at, count);
            at += count;
            if (at == length) {
                return bytes;
            }
        }
    }

    long[] longs() throws SQLException {
        ByteBuffer first = nextBlock();
        long[] values = Heap.allocate(8L * first.getInt(0), () -> new long[first.getInt(0)]);
        for (int at = decode(first, values, 0); at < values.length; ) {
            at += decode(nextBlock(), values, at);
        }
        return values;
    }

    int[] ints() throws SQLException {
        ByteBuffer block = nextBlock();
        int length = block.getInt(0);
        int[] values = Heap.allocate(4L * length, () -> new int[length]);
        long[] decoded = new long[block.remaining() / block.get(Integer.BYTES)];
        for (int at = 0; ; block = nextBlock()) {
            int count = decode(block, decoded, 0);
            for (int i = 0; i < count; i++) {
                values[at + i] = (int) decoded[i];
            }
            at += count;
            if (at == length) {
                return values;
            }
        }
    }

    private static int decode(ByteBuffer block, long[] values, int at) {
        int width = block.get(Integer.BYTES);
        int count = block.remaining() / width;
        for (int i = 0; i < count; i++) {
            int offset = BlockWriter.HEADER + i * width;
            values[at + i] = width == 1
                    ? block.get(offset)
                    : width == 2 ? block.getShort(offset) : width == 4 ? block.getInt(offset) : block.getLong(offset);
        }
        return count;
    }

    private ByteBuffer nextBlock() throws SQLException {
        job.checkpoint();
        byte[] data = blocks.next() ? blocks.getBytes(2) : null;
        if (data == null || BlockWriter.checksum(reconciliation, part, next++, data) != blocks.getLong(1)) {
            throw Require.invalid("A block of its rows is missing, or does not fit its checksum.");
        }
        return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).position(BlockWriter.HEADER);
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}
