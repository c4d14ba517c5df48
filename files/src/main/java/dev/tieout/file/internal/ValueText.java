package dev.tieout.file.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.file.internal.spelling.PlainDate;
import dev.tieout.file.internal.spelling.PlainForm;
import dev.tieout.file.internal.spelling.PlainNumber;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.column.WordColumn;
import org.jspecify.annotations.Nullable;

/** Spells the values of one column as {@link Values#text} does, but as ASCII bytes. For one thread. */
public final class ValueText {
    private final WordColumn column;
    private final @Nullable PlainDate date;
    private byte[] bytes = new byte[PlainForm.LONGEST];

    public ValueText(WordColumn column) {
        this.column = column;
        this.date =
                column.type().isTemporal() && column.isNarrow() ? PlainDate.iso(column.type(), column.scale()) : null;
    }

    /** Spells a value that is not NULL into {@link #bytes}, and returns its length. */
    public int spell(int row) {
        long value = column.longs()[row];
        int scale = column.scale();
        if (date != null && date.canWrite(value)) {
            return endTime(date.write(value, scale, bytes, 0), scale);
        }
        if (column.type() == ColumnType.NUMBER && column.isNarrow() && PlainNumber.canWrite(value, scale)) {
            return PlainNumber.WITH_POINT.write(value, scale, bytes, 0);
        }
        byte[] text = Values.text(column.present(row)).getBytes(UTF_8);
        bytes = text.length > bytes.length ? text : bytes;
        System.arraycopy(text, 0, bytes, 0, text.length);
        return text.length;
    }

    /** Returns the last value that was spelled. It may be another array after each. */
    public byte[] bytes() {
        return bytes;
    }

    /** A local time has no zeros at the end of its places, and an instant has its places in threes. */
    private int endTime(int length, int places) {
        boolean isInstant = column.type() == ColumnType.TIMESTAMP_TZ;
        int zeros = 0;
        while (zeros < places && bytes[length - 1 - zeros] == '0') {
            zeros++;
        }
        int end = length - (zeros == places && places > 0 ? places + 1 : isInstant ? zeros - zeros % 3 : zeros);
        bytes[end] = 'Z';
        return isInstant ? end + 1 : end;
    }
}
