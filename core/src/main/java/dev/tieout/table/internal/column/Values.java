package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Names;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Single Java values: their column type, their one class for that type, and their plain text. */
public final class Values {
    /** The most digits on either side of the decimal point. Every double fits. */
    public static final int MAX_DIGITS = 400;

    private static final double EXACT_IN_A_DOUBLE = 1e15;
    private static final Instant FIRST_DAY_ENDS = LocalDateTime.MIN.plusDays(1).toInstant(ZoneOffset.UTC);
    private static final Instant LAST_DAY_STARTS =
            LocalDateTime.MAX.minusDays(1).toInstant(ZoneOffset.UTC);

    private Values() {}

    /** Returns the type of column that holds values of this class, or null if none does. */
    public static @Nullable ColumnType typeOf(Class<?> javaType) {
        Class<?> type =
                javaType.isPrimitive() ? MethodType.methodType(javaType).wrap().returnType() : javaType;
        if (CharSequence.class.isAssignableFrom(type)
                || Enum.class.isAssignableFrom(type)
                || type == Character.class
                || type == UUID.class) {
            return ColumnType.TEXT;
        }
        if (type == BigDecimal.class
                || type == Integer.class
                || type == Long.class
                || type == BigInteger.class
                || type == Short.class
                || type == Byte.class) {
            return ColumnType.NUMBER;
        }
        if (type == Double.class || type == Float.class) {
            return ColumnType.FLOAT;
        }
        if (type == Instant.class || type == OffsetDateTime.class || type == ZonedDateTime.class) {
            return ColumnType.TIMESTAMP_TZ;
        }
        if (type == LocalDate.class) {
            return ColumnType.DATE;
        }
        if (type == LocalDateTime.class) {
            return ColumnType.TIMESTAMP_NTZ;
        }
        return type == Boolean.class ? ColumnType.BOOLEAN : null;
    }

    /** Returns the type of column that holds this value. */
    public static ColumnType typeOfValue(Object value) {
        ColumnType type = typeOf(value.getClass());
        if (type == null) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "No column type holds a " + value.getClass().getName()
                            + ". Use String, BigDecimal, Long, Double, Boolean, LocalDate, LocalDateTime or Instant.");
        }
        return type;
    }

    /** Returns the value in the class that cells of its type are read as. */
    public static Object canonical(Object value) {
        return switch (typeOfValue(value)) {
            case TEXT -> value instanceof Enum<?> constant ? constant.name() : value.toString();
            case NUMBER ->
                withinLimit(
                        value instanceof BigDecimal decimal
                                ? decimal
                                : value instanceof BigInteger whole
                                        ? new BigDecimal(whole)
                                        : BigDecimal.valueOf(((Number) value).longValue()));
            // Widening 0.1f would invent the digits of 0.10000000149011612.
            case FLOAT -> value instanceof Float single ? Double.valueOf(single.toString()) : value;
            case TIMESTAMP_TZ -> Instant.from((TemporalAccessor) value);
            case DATE, TIMESTAMP_NTZ, BOOLEAN -> value;
        };
    }

    /** Checks a user's value against its column, and returns it in canonical form. */
    public static @Nullable Object forCell(@Nullable Object value, ColumnType type, String column, int row) {
        if (value == null) {
            return null;
        }
        if (typeOf(value.getClass()) != type) {
            String hint = type == ColumnType.NUMBER && (value instanceof Double || value instanceof String)
                    ? " Write new BigDecimal(\"" + value + "\")."
                    : "";
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Row " + (row + 1) + ": column " + Names.quote(column) + " is " + type + ", but " + value + " is a "
                            + value.getClass().getSimpleName() + "." + hint);
        }
        Object canonical = canonical(value);
        // UTF-8 has no form for half a surrogate pair, so two different texts would come out equal.
        if (canonical instanceof String text && hasLoneSurrogate(text)) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Row " + (row + 1) + ": the text in column " + Names.quote(column)
                            + " holds half of a surrogate pair, so it is not valid Unicode.");
        }
        return canonical;
    }

    private static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }

    /** Returns the calendar day of a date or timestamp. Only an instant's depends on the zone. */
    public static LocalDate day(Object temporal, ZoneId zone) {
        if (!(temporal instanceof Instant instant)) {
            return LocalDate.from((TemporalAccessor) temporal);
        }
        // Instant.MIN and MAX, which stand for "no end" in some data, lie a year beyond the calendar.
        return instant.isBefore(FIRST_DAY_ENDS)
                ? LocalDate.MIN
                : instant.isAfter(LAST_DAY_STARTS) ? LocalDate.MAX : LocalDate.ofInstant(instant, zone);
    }

    public static BigDecimal withinLimit(BigDecimal number) {
        if (number.scale() > MAX_DIGITS || (long) number.precision() - number.scale() > MAX_DIGITS) {
            throw new TieoutException(
                    Code.LIMIT_EXCEEDED,
                    "A number may have " + MAX_DIGITS + " digits on each side of the decimal point at most.");
        }
        return number;
    }

    /** Writes a canonical value with every digit, no exponent, and ISO dates. */
    public static String text(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return shortestDecimal(number).toPlainString();
        }
        return value instanceof LocalDateTime time
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                : value.toString();
    }

    /** Returns the shortest decimal that reads back as this finite double. Before JDK 19, toString() does not. */
    public static BigDecimal shortestDecimal(double value) {
        double power = 1;
        for (int scale = 0; scale <= 8 && Math.abs(value) * power < EXACT_IN_A_DOUBLE; scale++, power *= 10) {
            double digits = Math.rint(value * power);
            if (digits / power == value) {
                return BigDecimal.valueOf((long) digits, scale);
            }
        }
        BigDecimal exact = new BigDecimal(value);
        for (int digits = Math.abs(value) < Double.MIN_NORMAL ? 1 : 15; ; digits++) {
            // At a power of two the doubles below are closer together, so rounding up may fit where nearest does not.
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal rounded = exact.round(new MathContext(digits, mode));
                if (rounded.doubleValue() == value) {
                    return rounded.stripTrailingZeros();
                }
            }
        }
    }

    /**
     * Returns null or a String, BigDecimal, Double, Boolean, LocalDate, LocalDateTime or Instant.
     *
     * @param name what a message calls the value
     */
    public static @Nullable Object bindable(String name, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (typeOf(value.getClass()) == null) {
            throw new TieoutException(
                    Code.INVALID_PARAMETER,
                    name + " cannot take a " + value.getClass().getName()
                            + ". Give a String, a number or a java.time value such as LocalDate.");
        }
        Object canonical = canonical(value);
        return canonical instanceof BigDecimal number && number.scale() < 0 ? number.setScale(0) : canonical;
    }

    /** Returns a value as a message shows it: like a SQL literal, but never sent to a database. */
    public static String literal(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        String text = text(value);
        return value instanceof Number || value instanceof Boolean ? text : "'" + text.replace("'", "''") + "'";
    }
}
