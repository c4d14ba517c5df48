package dev.tieout.embedded.internal;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;

/** Rewrites the schema in a Parquet file's footer. */
final class ParquetFooter {
    // The numbers of fields in Parquet's FileMetaData and SchemaElement.
    private static final int SCHEMA = 2;
    private static final Set<Integer> ANNOTATIONS = Set.of(6, 7, 8, 10);

    private static final int TRAILER_BYTES = 8;

    private ParquetFooter() {}

    /** Copies a file, and takes the annotations off the elements at these places of its schema. */
    static void copyWithoutAnnotations(Path file, Path copy, List<Integer> elements) {
        try (FileChannel in = FileChannel.open(file);
                FileChannel out = FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            ByteBuffer trailer = ByteBuffer.wrap(read(in, in.size() - TRAILER_BYTES, TRAILER_BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN);
            long start = in.size() - TRAILER_BYTES - trailer.getInt(0);
            byte[] footer = withoutAnnotations(read(in, start, trailer.getInt(0)), elements);
            for (long at = 0; at < start; ) {
                at += in.transferTo(at, start - at, out);
            }
            ByteBuffer[] end = {ByteBuffer.wrap(footer), trailer.putInt(0, footer.length)};
            while (trailer.hasRemaining()) {
                out.write(end);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new TieoutException(
                    Code.FILE_ERROR,
                    "Cannot read the decimals of " + file + " through a temporary copy: " + e.getMessage(),
                    e);
        }
    }

    private static byte[] read(FileChannel file, long from, int length) throws IOException {
        return Channels.newInputStream(file.position(from)).readNBytes(length);
    }

    private static byte[] withoutAnnotations(byte[] bytes, List<Integer> elements) {
        ByteBuffer footer = ByteBuffer.wrap(bytes);
        ThriftReader thrift = new ThriftReader(footer);
        for (ThriftReader.Field field = thrift.field(0); field.id() != SCHEMA; field = thrift.field(field.id())) {
            thrift.skip(field.type());
        }
        int count = thrift.listSize();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, footer.position());
        for (int element = 0; element < count; element++) {
            for (ThriftReader.Field field = thrift.field(0); !field.isEnd(); field = thrift.field(field.id())) {
                int from = footer.position();
                thrift.skip(field.type());
                if (!elements.contains(element) || !ANNOTATIONS.contains(field.id())) {
                    // A header's long form names the field outright, and not by its distance from the one before.
                    out.write(field.type());
                    out.write(2 * field.id());
                    out.write(bytes, from, footer.position() - from);
                }
            }
            out.write(0);
        }
        out.write(bytes, footer.position(), footer.remaining());
        return out.toByteArray();
    }
}
