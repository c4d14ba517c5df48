package dev.tieout.jdbc.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.ColumnBuilder;
import dev.tieout.table.internal.Names;
import dev.tieout.table.internal.TextBuilder;
import dev.tieout.table.internal.WordBuilder;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A column of a result, with the readers that suit every driver.
 *
 * @param index counted from 1
 * @param capacity how many rows to make room for
 */
public record ResultColumn(ResultSet result, int index, int capacity) {
    /** One of the driver's getters that gives null for NULL. */
    public interface Getter<T> {
        @Nullable
        T get() throws SQLException;
    }

    public String typeName() throws SQLException {
        return result.getMetaData().getColumnTypeName(index);
    }

    public ColumnReader longs() {
        WordBuilder words = words(ColumnType.NUMBER);
        return new ColumnReader(words, () -> {
            long value = result.getLong(index);
            if (value == 0 && result.wasNull()) {
                words.addNull();
            } else {
                words.addLong(value);
            }
        });
    }

    public ColumnReader decimals(int scale, Getter<BigDecimal> getter) {
        WordBuilder words = new WordBuilder(ColumnType.NUMBER, capacity, scale);
        return objects(words, getter, words::addDecimal);
    }

    public ColumnReader doubles() {
        WordBuilder words = words(ColumnType.FLOAT);
        return new ColumnReader(words, () -> {
            double value = result.getDouble(index);
            if (value == 0 && result.wasNull()) {
                words.addNull();
            } else {
                words.addDouble(value);
            }
        });
    }

    public ColumnReader booleans() {
        WordBuilder words = words(ColumnType.BOOLEAN);
        return new ColumnReader(words, () -> {
            boolean value = result.getBoolean(index);
            if (!value && result.wasNull()) {
                words.addNull();
            } else {
                words.addBoolean(value);
            }
        });
    }

    public ColumnReader strings() {
        TextBuilder texts = new TextBuilder(capacity);
        return objects(texts, () -> result.getString(index), texts::addString);
    }

    public WordBuilder words(ColumnType type) {
        return new WordBuilder(type, capacity);
    }

    public static <T> ColumnReader objects(ColumnBuilder builder, Getter<T> getter, Consumer<T> add) {
        return new ColumnReader(builder, () -> {
            T value = getter.get();
            if (value == null) {
                builder.addNull();
            } else {
                add.accept(value);
            }
        });
    }

    /** Returns the column's name as a message starts with it. */
    public String label() throws SQLException {
        return "Column " + Names.quote(result.getMetaData().getColumnLabel(index));
    }
}
