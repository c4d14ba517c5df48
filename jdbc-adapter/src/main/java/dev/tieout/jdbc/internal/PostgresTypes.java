package dev.tieout.jdbc.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.TextBuilder;
import dev.tieout.table.internal.Values;
import dev.tieout.table.internal.WordBuilder;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.postgresql.util.PGobject;

/** Values on their way to and from PostgreSQL. */
final class PostgresTypes {
    /** Only 'infinity' and '-infinity' lie beyond it: the driver gives the ends of java.time for them. */
    private static final int LAST_YEAR = 10_000_000;

    private PostgresTypes() {}

    static void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof BigDecimal number
                && number.scale() == 0
                && number.unscaledValue().bitLength() < Long.SIZE) {
            // Typed as the same literal would be, so that an index on an integer column serves.
            if (number.unscaledValue().bitLength() < Integer.SIZE) {
                statement.setInt(index, number.intValue());
            } else {
                statement.setLong(index, number.longValue());
            }
        } else if (value instanceof LocalDateTime time) {
            // The driver would move a time in the JVM zone's daylight-saving gap. Rounding could reach the next day.
            PGobject timestamp = new PGobject();
            timestamp.setType("timestamp");
            timestamp.setValue(Values.text(time.truncatedTo(ChronoUnit.MICROS)));
            statement.setObject(index, timestamp);
        } else if (value instanceof Instant instant) {
            statement.setObject(index, instant.truncatedTo(ChronoUnit.MICROS).atOffset(ZoneOffset.UTC));
        } else {
            statement.setObject(index, value);
        }
    }

    static ColumnReader reader(ResultColumn column) throws SQLException {
        return switch (column.typeName()) {
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial" -> column.longs();
            case "numeric" -> numerics(column);
            case "float4", "float8" -> column.doubles();
            case "bool" -> column.booleans();
            case "date" -> dates(column);
            case "timestamp" -> localTimes(column);
            case "timestamptz" -> instants(column);
            case "text", "varchar", "bpchar" -> utf8(column);
            case "money" ->
                throw new TieoutException(
                        Code.UNSUPPORTED,
                        column.label()
                                + " has the type money, whose text depends on the server's locale. Cast it to numeric.");
            default -> column.strings();
        };
    }

    /** The driver hands over the bytes that it received, and insists on UTF-8. */
    private static ColumnReader utf8(ResultColumn column) {
        TextBuilder texts = new TextBuilder(column.capacity());
        return ResultColumn.objects(
                texts, () -> column.result().getBytes(column.index()), bytes -> texts.addUtf8(bytes, 0, bytes.length));
    }

    private static ColumnReader numerics(ResultColumn column) throws SQLException {
        int declared = column.result().getMetaData().getScale(column.index());
        String label = column.label();
        // The driver reports a negative scale as a large one.
        return column.decimals(declared > Values.MAX_DIGITS ? 0 : Math.max(0, declared), () -> {
            try {
                return column.result().getBigDecimal(column.index());
            } catch (SQLException notANumber) {
                throw notFinite(label, column.result().getString(column.index()));
            }
        });
    }

    private static ColumnReader dates(ResultColumn column) throws SQLException {
        WordBuilder days = column.words(ColumnType.DATE);
        String label = column.label();
        return ResultColumn.objects(days, () -> column.result().getObject(column.index(), LocalDate.class), day -> {
            requireFinite(day.getYear(), label);
            days.addLong(day.toEpochDay());
        });
    }

    @SuppressWarnings("JavaLocalDateTimeGetNano")
    private static ColumnReader localTimes(ResultColumn column) throws SQLException {
        WordBuilder times = column.words(ColumnType.TIMESTAMP_NTZ);
        String label = column.label();
        return ResultColumn.objects(
                times, () -> column.result().getObject(column.index(), LocalDateTime.class), time -> {
                    requireFinite(time.getYear(), label);
                    times.addTimestamp(time.toEpochSecond(ZoneOffset.UTC), time.getNano());
                });
    }

    private static ColumnReader instants(ResultColumn column) throws SQLException {
        WordBuilder times = column.words(ColumnType.TIMESTAMP_TZ);
        String label = column.label();
        return ResultColumn.objects(
                times, () -> column.result().getObject(column.index(), OffsetDateTime.class), time -> {
                    requireFinite(time.getYear(), label);
                    times.addTimestamp(time.toEpochSecond(), time.getNano());
                });
    }

    private static void requireFinite(int year, String label) {
        if (Math.abs(year) > LAST_YEAR) {
            throw notFinite(label, year < 0 ? "-infinity" : "infinity");
        }
    }

    private static TieoutException notFinite(String label, String value) {
        return new TieoutException(
                Code.TYPE_MISMATCH,
                label + " holds '" + value + "', which is no number or date. Select NULLIF(…, '" + value
                        + "') instead.");
    }
}
