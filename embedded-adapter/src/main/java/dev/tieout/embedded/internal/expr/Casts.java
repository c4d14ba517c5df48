package dev.tieout.embedded.internal.expr;

import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.format.Scalars;
import java.math.BigDecimal;
import java.util.List;

/** Snowflake's conversions between types, explicit and implicit. */
public final class Casts {
    /** What Snowflake makes of a text column that is used as a number. */
    private static final Type TEXT_AS_NUMBER = Type.number(18, 5);

    private Casts() {}

    /** Converts as CAST does. */
    public static Expr to(Session session, Expr value, Type target) {
        Type source = value.type();
        if (source.equals(target)) {
            return value;
        }
        if (source.is(Kind.NULL)) {
            return Expr.cast(target, "{0}", value);
        }
        if (source.is(Kind.TEXT)) {
            return Parsing.text(session, value, null, target, false);
        }
        if (target.is(Kind.TEXT)) {
            return text(session, value);
        }
        if (source.isTemporal() && target.isTemporal()) {
            return Times.convert(session, value, target);
        }
        if (source.is(Kind.NUMBER) && target.isTimestamp()) {
            return Times.fromEpoch(session, value, 0, target);
        }
        if (source.isTemporal() || target.isTemporal() || (source.is(Kind.BOOLEAN) && target.is(Kind.FLOAT))) {
            throw Problem.invalid("A " + source + " cannot be converted to " + target + ".");
        }
        if (target.is(Kind.BOOLEAN)) {
            return Expr.of(target, "({0} <> 0)", value);
        }
        if (value.constant() instanceof BigDecimal) {
            return session.compute(
                    "CAST",
                    target,
                    a -> target.is(Kind.FLOAT) ? (Object) a.number(0).doubleValue() : a.number(0),
                    value);
        }
        return Expr.cast(target, "{0}", value);
    }

    /** Converts to text in Snowflake's default formats. */
    public static Expr text(Session session, Expr value) {
        Type type = value.type();
        return switch (type.kind()) {
            case TEXT -> value;
            case NULL, BOOLEAN, DATE -> Expr.cast(Type.TEXT, "{0}", value);
            // DuckDB writes .5 unless the type has a digit before the point.
            case NUMBER ->
                Expr.cast(
                        Type.TEXT,
                        "{0}",
                        Expr.cast(Type.number(Math.max(1, type.leading()) + type.scale(), type.scale()), "{0}", value));
            case FLOAT -> session.compute("TEXT", Type.TEXT, a -> Scalars.printFloat(a.floating(0)), value);
            case TIMESTAMP_NTZ -> Times.print(session, value, Expr.literal("YYYY-MM-DD HH24:MI:SS.FF3"));
            case TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                Times.print(session, value, Expr.literal("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM"));
        };
    }

    /** Coerces to NUMBER or FLOAT. A constant text has the type of the number that it spells. */
    public static Expr numeric(Session session, Expr value) {
        if (value.type().isNumeric()) {
            return value;
        }
        if (value.type().is(Kind.NULL)) {
            return to(session, value, Type.number(1, 0));
        }
        if (!value.type().is(Kind.TEXT)) {
            throw Problem.invalid("A number is needed here, not a " + value.type() + ".");
        }
        return value.constant() instanceof String text && Scalars.isNumber(text)
                ? Expr.literal(Scalars.parseNumber(text))
                : to(session, value, TEXT_AS_NUMBER);
    }

    /** Coerces to a whole number, rounding. */
    public static Expr whole(Session session, Expr value) {
        Expr number = numeric(session, value);
        Type type = number.type();
        return type.is(Kind.NUMBER) && type.scale() == 0
                ? number
                : to(session, number, Type.number(type.is(Kind.FLOAT) ? Type.MAX_DIGITS : type.leading() + 1, 0));
    }

    /** Coerces to a date or timestamp. Text becomes a timestamp. */
    public static Expr temporal(Session session, Expr value) {
        if (value.type().isNumeric() || value.type().is(Kind.BOOLEAN)) {
            throw Problem.invalid("A date or timestamp is needed here, not a " + value.type() + ".");
        }
        return value.type().isTemporal() ? value : to(session, value, Type.NTZ);
    }

    /** Coerces values to the one type that holds them all, as the branches of a CASE are. */
    public static List<Expr> unify(Session session, List<Expr> values) {
        List<Expr> operands = withNumericTexts(session, values);
        Type common = common(operands);
        return operands.stream().map(operand -> to(session, operand, common)).toList();
    }

    /** As {@link #unify}, for values that are only compared. Then a text keeps all its digits before the point. */
    public static List<Expr> comparable(Session session, List<Expr> values) {
        List<Expr> operands = withNumericTexts(session, values);
        Type common = common(operands);
        boolean hasText = operands.stream().anyMatch(operand -> operand.type().is(Kind.TEXT));
        Type type = common.is(Kind.NUMBER) && hasText ? Type.number(Type.MAX_DIGITS, common.scale()) : common;
        return operands.stream().map(operand -> to(session, operand, type)).toList();
    }

    private static List<Expr> withNumericTexts(Session session, List<Expr> values) {
        boolean numeric = values.stream().anyMatch(value -> value.type().isNumeric());
        return values.stream()
                .map(value -> numeric && value.constant() instanceof String ? numeric(session, value) : value)
                .toList();
    }

    private static Type common(List<Expr> values) {
        Type common = Type.NULL;
        for (Expr value : values) {
            boolean wins = value.type().rank() > common.rank();
            Type high = wins ? value.type() : common;
            Type low = wins ? common : value.type();
            if (high.isTemporal() && (low.isNumeric() || low.is(Kind.BOOLEAN))) {
                throw Problem.invalid("A " + low + " and a " + high + " cannot be compared or combined.");
            }
            if (high.is(Kind.NUMBER) && !low.is(Kind.NULL)) {
                Type other = low.is(Kind.TEXT) ? TEXT_AS_NUMBER : low;
                int scale = Math.max(high.scale(), other.scale());
                high = Type.number(Math.max(high.leading(), other.leading()) + scale, scale);
            }
            common = high;
        }
        return common;
    }

    /** Compares two values with one of SQL's operators. */
    public static Expr compare(Session session, Expr left, String operator, Expr right) {
        List<Expr> pair = comparable(session, List.of(left, right));
        return Expr.of(Type.BOOLEAN, "({0} {1} {2})", pair.get(0), operator, pair.get(1));
    }
}
