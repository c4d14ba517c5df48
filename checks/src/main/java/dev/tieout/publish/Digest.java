package dev.tieout.publish;

import dev.tieout.table.Table;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Values;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hashes evidence by walking its records, so that no part can be forgotten. Each piece goes in with its length, so
 * that no two differ only in where one ends. A change to those records' names or components changes every digest.
 */
final class Digest {
    private final MessageDigest sha256;

    private Digest() throws NoSuchAlgorithmException {
        sha256 = MessageDigest.getInstance("SHA-256");
    }

    static String of(Evidence evidence) {
        try {
            Digest digest = new Digest();
            digest.add(evidence);
            return HexFormat.of().formatHex(digest.sha256.digest());
        } catch (NoSuchAlgorithmException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void add(Object part) throws ReflectiveOperationException {
        if (part instanceof Record record) {
            addText(record.getClass().getSimpleName());
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                add(component.getAccessor().invoke(record));
            }
        } else if (part instanceof Optional<?> optional) {
            add(optional.stream().toList());
        } else if (part instanceof List<?> list) {
            addLength(list.size());
            for (Object element : list) {
                add(element);
            }
        } else if (part instanceof Table table) {
            add(table.columnNames());
            addLength(table.rowCount());
            for (Column column : ColumnTable.of(table).columns()) {
                add(column.type());
                IntStream.range(0, column.size()).forEach(row -> addText(column.text(row)));
            }
        } else {
            addText(Values.text(Values.canonical(part)));
        }
    }

    private void addText(@Nullable String text) {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(StandardCharsets.UTF_8);
        addLength(text == null ? -1 : bytes.length);
        sha256.update(bytes);
    }

    private void addLength(int length) {
        sha256.update(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
    }
}
