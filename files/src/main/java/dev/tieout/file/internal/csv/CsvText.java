package dev.tieout.file.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tieout.file.internal.ValueText;
import dev.tieout.file.internal.spelling.Formulas;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of a table as UTF-8 with RFC 4180's quoting, in a buffer that one thread fills again and again. */
final class CsvText {
    /** Quotes at every common separator, since a spreadsheet that splits at another would start a cell there. */
    private static final byte[] NEEDS_QUOTES = new byte[256];

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private static final int FIRST_BYTES = 1 << 10;

    /** A buffer that grew for one huge row is let go. */
    private static final int MOST_BYTES_KEPT = 1 << 20;

    static {
        for (int c = 0; c < NEEDS_QUOTES.length; c++) {
            NEEDS_QUOTES[c] = (byte) (c < ' ' || c == '"' || c == ',' || c == ';' || c == '|' ? 1 : 0);
        }
    }

    private final Column[] columns;
    private final @Nullable ValueText[] values;
    private final boolean[] padded;
    private final byte separator;
    private byte[] bytes = new byte[FIRST_BYTES];
    private int size;

    /** The numbers of a padded column gain a zero after their decimals. */
    CsvText(List<Column> columns, boolean[] padded, char separator) {
        this.columns = columns.toArray(Column[]::new);
        this.padded = padded;
        this.separator = (byte) separator;
        this.values = new ValueText[padded.length];
        Arrays.setAll(values, i -> columns.get(i) instanceof WordColumn words ? new ValueText(words) : null);
    }

    /** Writes what it holds, and starts again. */
    void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
        bytes = bytes.length > MOST_BYTES_KEPT ? new byte[FIRST_BYTES] : bytes;
    }

    void addHeader(List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            byte[] name = names.get(i).getBytes(UTF_8);
            addText(name, 0, name.length);
            endCell(i);
        }
    }

    void addRow(int row) {
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            makeRoom(0);
            if (!column.isNull(row)) {
                if (column instanceof TextColumn texts) {
                    addText(texts.bytes(), texts.start(row), texts.length(row));
                } else {
                    addValue(requireNonNull(values[i]), row, padded[i]);
                }
            }
            endCell(i);
        }
    }

    private void endCell(int column) {
        bytes[size++] = column + 1 < columns.length ? separator : (byte) '\n';
    }

    private void addValue(ValueText value, int row, boolean isPadded) {
        int length = value.spell(row);
        makeRoom(length);
        TextColumn.copy(value.bytes(), 0, bytes, size, length);
        size += length;
        if (isPadded && new String(value.bytes(), 0, length, UTF_8).contains(".")) {
            bytes[size++] = '0';
        }
    }

    private void addText(byte[] source, int from, int length) {
        makeRoom(2L * length);
        int to = from + length;
        boolean guarded = Formulas.needsGuard(source, from, to);
        if (length == 0
                || source[to - 1] == ' '
                || (!guarded && startsOddly(source, from, to))
                || hasSpecials(source, from, to)) {
            addQuoted(source, from, to, guarded);
            return;
        }
        if (guarded) {
            bytes[size++] = '\'';
        }
        TextColumn.copy(source, from, bytes, size, length);
        size += length;
    }

    private static boolean startsOddly(byte[] source, int from, int to) {
        return source[from] == ' '
                || (source[from] == BYTE_ORDER_MARK[0]
                        && Arrays.equals(source, from, Math.min(to, from + 3), BYTE_ORDER_MARK, 0, 3));
    }

    private static boolean hasSpecials(byte[] source, int from, int to) {
        int found = 0;
        for (int i = from; i < to; i++) {
            found |= NEEDS_QUOTES[source[i] & 0xFF];
        }
        return found != 0;
    }

    private void addQuoted(byte[] source, int from, int to, boolean guarded) {
        byte[] target = bytes;
        int at = size;
        target[at++] = '"';
        if (guarded) {
            target[at++] = '\'';
        }
        for (int i = from; i < to; i++) {
            target[at++] = source[i];
            if (source[i] == '"') {
                target[at++] = '"';
            }
        }
        target[at++] = '"';
        size = at;
    }

    /** Leaves room besides for the marks around a cell, and for {@link TextColumn#copy}. */
    private void makeRoom(long length) {
        long needed = size + length + 2 * TextColumn.PADDING;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Heap.grown(bytes.length, needed));
        }
    }
}
