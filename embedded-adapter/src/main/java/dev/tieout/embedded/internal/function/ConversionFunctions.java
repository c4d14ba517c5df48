package dev.tieout.embedded.internal.function;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Casts;
import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Memo;
import dev.tieout.embedded.internal.expr.Parsing;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Routine;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Times;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.embedded.internal.expr.Type.Kind;
import dev.tieout.embedded.internal.format.NumberPrinter;
import dev.tieout.query.internal.TypeName;
import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** CAST, and the TO_ and TRY_TO_ functions. */
public final class ConversionFunctions {
    private ConversionFunctions() {}

    static void define(Functions.Family family) {
        family.add("TO_CHAR TO_VARCHAR", 1, 2, ConversionFunctions::toText);
        family.add(
                "TO_NUMBER TO_DECIMAL TO_NUMERIC TRY_TO_NUMBER TRY_TO_DECIMAL TRY_TO_NUMERIC",
                1,
                4,
                ConversionFunctions::toNumber);
        family.add("TO_DOUBLE TRY_TO_DOUBLE", 1, 2, c -> convert(c, c.size() > 1, Type.FLOAT));
        family.add("TO_BOOLEAN TRY_TO_BOOLEAN", 1, 1, c -> convert(c, false, Type.BOOLEAN));
        family.add("TO_DATE TRY_TO_DATE", 1, 2, c -> convert(c, c.size() > 1, Type.DATE));
        family.add(
                "DATE",
                1,
                2,
                c -> c.size() == 1 && c.get(0).type().is(Kind.NUMBER)
                        ? Casts.to(c.session(), Casts.text(c.session(), c.whole(0)), Type.DATE)
                        : convert(c, c.size() > 1, Type.DATE));
        family.add(
                "TO_TIMESTAMP TO_TIMESTAMP_NTZ TRY_TO_TIMESTAMP TRY_TO_TIMESTAMP_NTZ",
                1,
                2,
                c -> toTimestamp(c, Type.NTZ));
        family.add("TO_TIMESTAMP_LTZ TRY_TO_TIMESTAMP_LTZ", 1, 2, c -> toTimestamp(c, Type.LTZ));
        family.add("TO_TIMESTAMP_TZ TRY_TO_TIMESTAMP_TZ", 1, 2, c -> toTimestamp(c, Type.TZ));
    }

    /** Translates CAST, {@code ::} and TRY_CAST. */
    public static Expr cast(Session session, Expr value, TypeName name, boolean orNull) {
        List<Integer> sizes =
                name.arguments().stream().map(ConversionFunctions::size).toList();
        Type target = typeOf(name.name(), sizes);
        Expr converted = orNull
                ? Parsing.text(session, requireText(session, value, "TRY_CAST"), null, target, true)
                : Casts.to(session, value, target);
        if (target.is(Kind.TEXT) && (!sizes.isEmpty() || name.name().matches("N?CHAR(ACTER)?"))) {
            return limited(session, converted, sizes.isEmpty() ? 1 : sizes.get(0), orNull);
        }
        if (target.isTimestamp() && !sizes.isEmpty() && sizes.get(0) < 9) {
            long unit = BigInteger.TEN.pow(9 - sizes.get(0)).longValue();
            return Times.onWallClock(
                    session, converted, time -> Expr.of(Type.NTZ, "({0} * {1})", Times.units(time, unit), unit));
        }
        return converted;
    }

    private static int size(Token token) {
        if (!token.text().matches("\\d{1,9}")) {
            throw Problem.invalid("The size of a type must be a whole number.");
        }
        return Integer.parseInt(token.text());
    }

    private static Type typeOf(String name, List<Integer> sizes) {
        return switch (name) {
            case "NUMBER", "DECIMAL", "DEC", "NUMERIC" ->
                number(sizes.isEmpty() ? Type.MAX_DIGITS : sizes.get(0), sizes.size() > 1 ? sizes.get(1) : 0);
            case "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT" -> number(Type.MAX_DIGITS, 0);
            case "FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "DOUBLE PRECISION", "REAL" -> Type.FLOAT;
            case "VARCHAR",
                    "STRING",
                    "TEXT",
                    "CHAR",
                    "CHARACTER",
                    "NCHAR",
                    "NVARCHAR",
                    "NVARCHAR2",
                    "VARCHAR2",
                    "CHAR VARYING",
                    "CHARACTER VARYING",
                    "NCHAR VARYING" -> Type.TEXT;
            case "BOOLEAN" -> Type.BOOLEAN;
            case "DATE" -> Type.DATE;
            case "TIMESTAMP", "DATETIME", "TIMESTAMP_NTZ", "TIMESTAMPNTZ", "TIMESTAMP WITHOUT TIME ZONE" -> Type.NTZ;
            case "TIMESTAMP_LTZ", "TIMESTAMPLTZ", "TIMESTAMP WITH LOCAL TIME ZONE" -> Type.LTZ;
            case "TIMESTAMP_TZ", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> Type.TZ;
            default -> throw Problem.unsupported("the type " + name);
        };
    }

    private static Type number(int precision, int scale) {
        if (precision < 1 || precision > Type.MAX_DIGITS || scale > precision || scale >= Type.MAX_DIGITS) {
            throw Problem.invalid("A NUMBER has a precision from 1 to 38, and a scale of at most that and at most 37.");
        }
        return Type.number(precision, scale);
    }

    private static Expr limited(Session session, Expr text, int length, boolean orNull) {
        Routine.Body check = a -> {
            if (a.text(0).codePointCount(0, a.text(0).length()) > length) {
                throw Problem.invalid("String " + Problem.show(a.text(0)) + " is too long and would be truncated.");
            }
            return a.text(0);
        };
        return session.compute("VARCHAR " + length + orNull, Type.TEXT, orNull ? check.orNull(Type.TEXT) : check, text);
    }

    private static Expr requireText(Session session, Expr value, String what) {
        if (!value.type().is(Kind.TEXT) && !value.type().is(Kind.NULL)) {
            throw Problem.invalid(what + " takes text, not a " + value.type() + ". Convert it with TO_VARCHAR first.");
        }
        return Casts.text(session, value);
    }

    private static Expr convert(Call call, boolean hasFormat, Type target) {
        boolean orNull = call.name().startsWith("TRY_");
        if (!orNull && !hasFormat) {
            return call.as(0, target);
        }
        Expr text = requireText(call.session(), call.get(0), call.name() + (orNull ? "" : " with a format"));
        return Parsing.text(call.session(), text, hasFormat ? call.text(1) : null, target, orNull);
    }

    private static Expr toNumber(Call call) {
        boolean hasFormat =
                call.size() > 1 && (call.size() == 4 || !call.get(1).type().isNumeric());
        int first = hasFormat ? 2 : 1;
        int precision = call.size() > first ? call.constantInt(first, 1, Type.MAX_DIGITS) : Type.MAX_DIGITS;
        int scale = call.size() > first + 1 ? call.constantInt(first + 1, 0, Type.MAX_DIGITS) : 0;
        return convert(call, hasFormat, number(precision, scale));
    }

    private static Expr toTimestamp(Call call, Type target) {
        return call.size() == 2
                        && call.get(0).type().is(Kind.NUMBER)
                        && call.get(1).type().is(Kind.NUMBER)
                ? Times.fromEpoch(call.session(), call.get(0), call.constantInt(1, 0, 9), target)
                : convert(call, call.size() > 1, target);
    }

    private static Expr toText(Call call) {
        Type type = call.get(0).type();
        if (call.size() == 1 || type.is(Kind.NULL)) {
            return call.text(0);
        }
        if (type.isTemporal()) {
            return Times.print(call.session(), call.get(0), call.text(1));
        }
        if (!type.isNumeric()) {
            throw Problem.invalid(
                    call.name() + " takes a format only for a number, date or timestamp, not for a " + type + ".");
        }
        Memo<NumberPrinter> printers = new Memo<>(NumberPrinter::new);
        Routine.Body print =
                a -> printers.get(a.text(1)).print(type.is(Kind.FLOAT) ? finite(a.floating(0)) : a.number(0));
        return call.session().compute("TO_CHAR", Type.TEXT, print, call.get(0), call.text(1));
    }

    private static BigDecimal finite(double value) {
        if (!Double.isFinite(value)) {
            throw Problem.unsupported("NaN or an infinity in a number format");
        }
        return Values.shortestDecimal(value);
    }
}
