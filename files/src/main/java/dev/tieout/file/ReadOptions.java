package dev.tieout.file;

import dev.tieout.file.internal.spelling.DatePattern;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.spec.HiddenImplementation;
import dev.tieout.table.internal.spec.Require;
import java.nio.charset.Charset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/**
 * Settles what a file leaves open. Whatever is not set is worked out from the file. Immutable: each method returns
 * new options.
 */
@Value.Immutable
@HiddenImplementation
public abstract class ReadOptions {
    ReadOptions() {}

    /** Returns options with nothing set. */
    public static ReadOptions defaults() {
        return ImmutableReadOptions.builder().build();
    }

    /** Reads this sheet of a workbook, and not the first that holds a table. CSV files ignore it. */
    public final ReadOptions sheet(String name) {
        return copy().withSheetName(name);
    }

    /**
     * Takes the column names from this row, counted from 1, and skips the rows above it. 0 means that the file has
     * no header; its columns are then named "Column 1", "Column 2" and so on.
     */
    public final ReadOptions headerRow(int row) {
        Require.that(row >= 0, "The header row is counted from 1, or is 0 for no header, but was " + row + ".");
        return copy().withHeaderRowNumber(row);
    }

    /** Skips this many rows at the end, not counting empty ones. 0 keeps every row, even one that reads "Total". */
    public final ReadOptions footerRows(int count) {
        Require.that(count >= 0, "The number of footer rows cannot be negative, but was " + count + ".");
        return copy().withFooterRowCount(count);
    }

    /** Reads a column as this type. A value that is not of the type is an error. */
    public final ReadOptions columnType(String column, ColumnType type) {
        Map<String, ColumnType> types = new LinkedHashMap<>(columnTypes());
        types.put(column, type);
        return copy().withColumnTypes(types);
    }

    /** Splits the rows of a CSV file at this ASCII character. */
    public final ReadOptions separator(char separator) {
        Require.that(
                separator < 128 && separator != '"' && separator != '\n' && separator != '\r',
                "A separator must be an ASCII character other than a double quote or a line break.");
        return copy().withSeparatorChar(separator);
    }

    /** Decodes a CSV file with this charset, unless the file starts with a byte-order mark. */
    public final ReadOptions charset(Charset charset) {
        return copy().withEncoding(charset);
    }

    /** Says whether {@code 1.000} is one ({@code '.'}) or a thousand ({@code ','}) where its column leaves that open. */
    public final ReadOptions decimalMark(char mark) {
        Require.that(mark == '.' || mark == ',', "The decimal mark is '.' or ',', but was '" + mark + "'.");
        return copy().withDecimalMarkChar(mark);
    }

    /**
     * Adds a spelling of dates or timestamps, as a {@link DateTimeFormatter} pattern such as {@code dd/MM/yyyy}. Its
     * order of day, month and year also settles other spellings that leave the order open.
     */
    public final ReadOptions dateFormat(String pattern) {
        DatePattern.of(pattern);
        return ImmutableReadOptions.builder().from(this).addDateFormats(pattern).build();
    }

    /** Lets one set of options serve unlike files: a type for a column that a file lacks gives a notice, not an error. */
    public final ReadOptions shared() {
        return copy().withIsShared(true);
    }

    /** Leaves out the file's SHA-256, which costs as much as reading it where the JVM runs only its quick compiler. */
    public final ReadOptions withoutDigest() {
        return copy().withSkipsDigest(true);
    }

    /** Reads with this format alone, which need not be registered. */
    public final ReadOptions format(TableFormat format) {
        return copy().withOnlyFormat(format);
    }

    /** Returns the calls that make these options, such as {@code ReadOptions.defaults().headerRow(3)}. */
    @Override
    public final String toString() {
        StringBuilder calls = new StringBuilder("ReadOptions.defaults()");
        sheetName().ifPresent(name -> calls.append(".sheet(\"" + name + "\")"));
        headerRowNumber().ifPresent(row -> calls.append(".headerRow(" + row + ")"));
        footerRowCount().ifPresent(count -> calls.append(".footerRows(" + count + ")"));
        columnTypes().forEach((name, type) -> calls.append(".columnType(\"" + name + "\", " + type + ")"));
        separatorChar().ifPresent(c -> calls.append(".separator('" + (c == '\t' ? "\\t" : c) + "')"));
        encoding().ifPresent(charset -> calls.append(".charset(" + charset + ")"));
        decimalMarkChar().ifPresent(mark -> calls.append(".decimalMark('" + mark + "')"));
        dateFormats().forEach(pattern -> calls.append(".dateFormat(\"" + pattern + "\")"));
        givenFormat()
                .ifPresent(format -> calls.append(".format(" + format.getClass().getSimpleName() + ")"));
        return calls + (isShared() ? ".shared()" : "") + (skipsDigest() ? ".withoutDigest()" : "");
    }

    /** Tells whether {@link #shared} was called. */
    @Value.Default
    public boolean isShared() {
        return false;
    }

    /** Tells whether {@link #withoutDigest} was called. */
    @Value.Default
    public boolean skipsDigest() {
        return false;
    }

    /** Returns what {@link #sheet} set. */
    public abstract Optional<String> sheetName();

    /** Returns what {@link #headerRow} set. */
    public abstract OptionalInt headerRowNumber();

    /** Returns what {@link #footerRows} set. */
    public abstract OptionalInt footerRowCount();

    /** Returns what {@link #columnType} set. */
    public abstract Map<String, ColumnType> columnTypes();

    /** Returns what {@link #separator} set. */
    public abstract Optional<Character> separatorChar();

    /** Returns what {@link #charset} set. */
    public abstract Optional<Charset> encoding();

    /** Returns what {@link #decimalMark} set. */
    public abstract Optional<Character> decimalMarkChar();

    /** Returns what {@link #dateFormat} set. */
    public abstract List<String> dateFormats();

    /** Returns what {@link #format} set. */
    public final Optional<TableFormat> givenFormat() {
        return onlyFormat();
    }

    abstract Optional<TableFormat> onlyFormat();

    private ImmutableReadOptions copy() {
        return ImmutableReadOptions.copyOf(this);
    }
}
