package dev.tieout.file.internal.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.DatePattern;
import dev.tieout.file.internal.spelling.DateReader;
import dev.tieout.file.internal.spelling.PlainDate;
import dev.tieout.file.internal.spelling.PlainForm;
import dev.tieout.file.internal.spelling.PlainNumber;
import dev.tieout.file.internal.spelling.SpelledColumn;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.TextBuilder;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.text.JsonText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of one key. JSON says what each is, so a string is never taken for a number. A null is NULL. */
final class JsonColumn {
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d.*)?");

    private enum Shape {
        STRING,
        NUMBER,
        BOOLEAN,
        NESTED
    }

    private final String name;
    private final FileRead reading;
    private final JsonText json;
    /** A string's content, a number as it is written, or else JSON. */
    private final TextBuilder cells = new TextBuilder(16);

    private final BitSet strings = new BitSet();
    private final BitSet numbers = new BitSet();
    private final Set<Shape> shapes = EnumSet.noneOf(Shape.class);

    JsonColumn(String name, FileRead reading) {
        this.name = name;
        this.reading = reading;
        this.json = reading.notes().spelling();
    }

    /** Takes the value at whose first token the parser stands. */
    void add(JsonParser parser, int row) throws IOException {
        if (cells.size() > row) {
            throw new JsonParseException(parser, "an object has the key " + FileRead.quote(name) + " twice");
        }
        padTo(row);
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            cells.addNull();
            return;
        }
        shapes.add(
                token.isStructStart()
                        ? Shape.NESTED
                        : token.isNumeric() ? Shape.NUMBER : token.isBoolean() ? Shape.BOOLEAN : Shape.STRING);
        if (token == JsonToken.VALUE_STRING) {
            strings.set(row);
        } else if (token.isNumeric()) {
            numbers.set(row);
        }
        if (token.isStructStart()) {
            cells.addString(json.write(json.read(parser, 0)));
            return;
        }
        char[] text = parser.getTextCharacters();
        int from = parser.getTextOffset();
        int length = parser.getTextLength();
        cells.addChars(text, from, length);
        if (token.isNumeric() && mayPassTheLimit(text, from, length)) {
            json.read(parser, 0);
        }
    }

    private static boolean mayPassTheLimit(char[] number, int from, int length) {
        boolean hasExponent = false;
        for (int i = from; i < from + length; i++) {
            hasExponent |= number[i] > '9';
        }
        return hasExponent || length > PlainForm.LONGEST;
    }

    private void padTo(int rows) {
        while (cells.size() < rows) {
            cells.addNull();
        }
    }

    Column build(IntList lines, @Nullable ColumnType declared, boolean asJson) {
        padTo(lines.size());
        TextColumn text = cells.build();
        if (asJson || (declared == null && (shapes.size() > 1 || shapes.contains(Shape.NESTED)))) {
            if (!asJson && !shapes.contains(Shape.NESTED)) {
                reading.notice("column " + FileRead.quote(name)
                        + " holds values of several kinds, so it was read as JSON. For one type, use "
                        + OptionName.columnType(name, ColumnType.TEXT) + " or the like.");
            }
            Column column = shapes.equals(Set.of(Shape.NESTED))
                    ? text
                    : convert(text, ColumnType.TEXT, row -> asJson(text, row));
            reading.notes().noteJson(column);
            return column;
        }
        if (shapes.equals(Set.of(Shape.NUMBER)) && (declared == null || declared == ColumnType.NUMBER)) {
            Column plain = PlainNumber.WITH_POINT.column(text);
            return plain != null
                    ? plain
                    : convert(text, ColumnType.NUMBER, row -> Values.canonical(new BigDecimal(text.present(row))));
        }
        SpelledColumn spelled = new SpelledColumn(name, text, numbers, lines::get, reading);
        List<DatePattern> patterns =
                reading.options().dateFormats().stream().map(DatePattern::of).toList();
        if (declared != null || shapes.contains(Shape.BOOLEAN)) {
            Column column = spelled.as(declared == null ? ColumnType.BOOLEAN : declared, patterns);
            spelled.reportNulls(column.nulls());
            return column;
        }
        Column plain = patterns.isEmpty() ? plainDates(text) : null;
        if (plain != null) {
            return plain;
        }
        boolean dates = text.hasValues()
                && IntStream.range(0, text.size())
                        .allMatch(row -> text.isNull(row)
                                || ISO_DATE.matcher(text.present(row)).matches());
        return Objects.requireNonNullElse(dates ? new DateReader(spelled, null, patterns).read() : null, text);
    }

    private @Nullable Column plainDates(TextColumn text) {
        int first = text.nulls().nextClearBit(0);
        if (first >= text.size() || !ISO_DATE.matcher(text.present(first)).matches()) {
            return null;
        }
        PlainForm form = PlainForm.candidates(text.bytes(), text.start(first), text.start(first + 1))
                .get(0);
        return form instanceof PlainDate && form.suits(reading) ? form.column(text) : null;
    }

    private String asJson(TextColumn text, int row) {
        String cell = text.present(row);
        return strings.get(row) ? json.write(cell) : numbers.get(row) ? json.write(json.parse(cell)) : cell;
    }

    private Column convert(TextColumn text, ColumnType type, IntFunction<Object> value) {
        ColumnBuilder values = ColumnBuilder.of(type, text.size());
        for (int row = 0; row < text.size(); row++) {
            reading.checkpoint();
            values.add(text.isNull(row) ? null : value.apply(row));
        }
        return values.build();
    }
}
