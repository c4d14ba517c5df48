package dev.tieout.embedded.internal;

import java.nio.ByteBuffer;

/** Steps through Thrift's compact protocol, in a Parquet footer that DuckDB has already read without fault. */
record ThriftReader(ByteBuffer bytes) {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int SHORT = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int BINARY = 8;
    private static final int STRUCT = 12;
    private static final int LONG_LIST = 15;

    record Field(int id, int type) {
        boolean isEnd() {
            return type == 0;
        }
    }

    /** Reads the header of a struct's next field. */
    Field field(int previousId) {
        int header = bytes.get() & 0xFF;
        int id = header == 0 ? 0 : header >> 4 == 0 ? (int) (varint() >> 1) : previousId + (header >> 4);
        return new Field(id, header & 0xF);
    }

    int listSize() {
        int size = (bytes.get() & 0xFF) >> 4;
        return size == LONG_LIST ? (int) varint() : size;
    }

    /** Skips a field's value, of one of the types that a schema holds. */
    void skip(int type) {
        switch (type) {
            case TRUE, FALSE -> {}
            case BYTE -> bytes.get();
            case SHORT, INT, LONG -> varint();
            case BINARY -> {
                int length = (int) varint();
                bytes.position(bytes.position() + length);
            }
            case STRUCT -> {
                for (Field field = field(0); !field.isEnd(); field = field(field.id)) {
                    skip(field.type);
                }
            }
            default -> throw new IllegalArgumentException("its schema holds a field of the unknown type " + type);
        }
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
