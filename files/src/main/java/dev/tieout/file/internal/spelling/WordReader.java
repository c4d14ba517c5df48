package dev.tieout.file.internal.spelling;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a column whose cells each mean one thing, whatever the other cells hold. */
public record WordReader(SpelledColumn column, ColumnType type, Function<String, @Nullable Object> meaning)
        implements TypeReader {
    /** Only true and false are taken for booleans, unless the column was declared. */
    public static WordReader ofBooleans(SpelledColumn column, boolean declared) {
        return new WordReader(column, ColumnType.BOOLEAN, cell -> switch (cell.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            case "yes", "y", "t", "1" -> declared ? Boolean.TRUE : null;
            case "no", "n", "f", "0" -> declared ? Boolean.FALSE : null;
            default -> null;
        });
    }

    /** Takes Java's spellings of a double. */
    public static WordReader ofFloats(SpelledColumn column) {
        return new WordReader(column, ColumnType.FLOAT, cell -> {
            try {
                return Character.isLetter(cell.charAt(cell.length() - 1)) && !cell.matches("NaN|[+-]?Infinity")
                        ? null
                        : Double.valueOf(cell);
            } catch (NumberFormatException e) {
                return null;
            }
        });
    }

    @Override
    public boolean accepts(String cell) {
        return meaning.apply(cell) != null;
    }

    @Override
    public @Nullable Column read() {
        ColumnBuilder values = ColumnBuilder.of(type, 0);
        for (int row = 0; row < column.size(); row++) {
            String cell = column.stripped(row);
            Object value = cell.isEmpty() ? null : meaning.apply(cell);
            if (value == null && column.value(row) != null) {
                return null;
            }
            values.add(value);
        }
        return values.build();
    }
}
