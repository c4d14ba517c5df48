package dev.tieout.embedded.internal.expr;

import dev.tieout.embedded.internal.expr.Type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** The arithmetic operators, exact and with Snowflake's scales. They stay in DuckDB wherever no step can overflow. */
public final class Arithmetic {
    private static final int USUAL_MAX_SCALE = 12;
    private static final int QUOTIENT_DIGITS = 6;

    private Arithmetic() {}

    /** Applies {@code + - * /} or {@code %}. */
    public static Expr apply(Session session, Expr left, char operator, Expr right) {
        if ((left.type().isTemporal() || right.type().isTemporal()) && (operator == '+' || operator == '-')) {
            return onDates(session, left, operator, right);
        }
        Expr a = operand(session, left, right);
        Expr b = operand(session, right, left);
        if (a.type().is(Kind.FLOAT) || b.type().is(Kind.FLOAT)) {
            return onFloats(session, Casts.to(session, a, Type.FLOAT), operator, Casts.to(session, b, Type.FLOAT));
        }
        return switch (operator) {
            case '*' -> multiply(session, a, b);
            case '/' -> divide(session, a, b, cappedScale(a.type().scale(), QUOTIENT_DIGITS), RoundingMode.HALF_UP);
            case '%' -> remainder(session, a, b);
            default -> add(session, a, operator, b);
        };
    }

    /** Coerces one operand. A text is exact only beside an exact number. */
    public static Expr operand(Session session, Expr value, Expr other) {
        return other.type().is(Kind.NUMBER) ? Casts.numeric(session, value) : Casts.numericAlone(session, value);
    }

    private static Expr onFloats(Session session, Expr a, char operator, Expr b) {
        if ((operator == '/' || operator == '%') && mayBeZero(session, b)) {
            return session.compute(
                    "" + operator,
                    Type.FLOAT,
                    v -> {
                        nonZero(v.floating(1) == 0 ? BigDecimal.ZERO : BigDecimal.ONE);
                        return operator == '/' ? v.floating(0) / v.floating(1) : v.floating(0) % v.floating(1);
                    },
                    a,
                    b);
        }
        return Expr.of(Type.FLOAT, "({0} {1} {2})", a, operator, b);
    }

    /** Tells whether a division should be computed in Java, to find out which one failed. */
    private static boolean mayBeZero(Session session, Expr divisor) {
        return !(divisor.constant() instanceof Number number && number.doubleValue() != 0)
                && session.risks(Hazard.DIVISION);
    }

    /** Tells the same of an operation whose result may need so many digits. */
    private static boolean mayOverflow(Session session, int digits) {
        return digits > Type.MAX_DIGITS && session.risks(Hazard.RANGE);
    }

    /** Returns a scale with more digits, though not past twelve unless it already is. */
    public static int cappedScale(int scale, int more) {
        return Math.max(scale, Math.min(scale + more, USUAL_MAX_SCALE));
    }

    public static Expr negate(Session session, Expr value) {
        Expr number = Casts.numericAlone(session, value);
        return number.constant() instanceof BigDecimal constant
                ? Expr.literal(constant.negate(), number.type())
                : Expr.of(number.type(), "(- {0})", number);
    }

    private static Expr add(Session session, Expr a, char operator, Expr b) {
        int scale = Math.max(a.type().scale(), b.type().scale());
        int digits = Math.max(a.type().leading(), b.type().leading()) + 1 + scale;
        Type type = Type.number(digits, scale);
        return areConstants(a, b) || mayOverflow(session, digits)
                ? session.compute(
                        "" + operator,
                        type,
                        x -> x.number(0)
                                .add(operator == '+' ? x.number(1) : x.number(1).negate()),
                        a,
                        b)
                : Expr.of(type, "({0} {1} {2})", a, operator, b);
    }

    private static Expr multiply(Session session, Expr a, Expr b) {
        Type x = a.type();
        Type y = b.type();
        int exactScale = x.scale() + y.scale();
        int scale = cappedScale(Math.max(x.scale(), y.scale()), Math.min(x.scale(), y.scale()));
        int digits = x.precision() + y.precision();
        Type type = Type.number(x.leading() + y.leading() + scale + (scale < exactScale ? 1 : 0), scale);
        if (areConstants(a, b) || (scale < exactScale && digits > Type.MAX_DIGITS) || mayOverflow(session, digits)) {
            return session.compute("*", type, v -> v.number(0).multiply(v.number(1)), a, b);
        }
        // DuckDB keeps a product of two 64-bit decimals in 64 bits, even where it cannot fit.
        Expr wide = digits > Type.NARROW_DIGITS ? Expr.cast(Type.number(Type.MAX_DIGITS, x.scale()), "{0}", a) : a;
        return scale < exactScale ? Expr.cast(type, "({0} * {1})", wide, b) : Expr.of(type, "({0} * {1})", wide, b);
    }

    /** Divides two NUMBERs, rounding half away from zero or towards it. The scale is no less than the dividend's. */
    public static Expr divide(Session session, Expr a, Expr b, int scale, RoundingMode rounding) {
        Type x = a.type();
        Type y = b.type();
        Type type = Type.number(x.leading() + y.scale() + scale, scale);
        // Whole-number division cuts off. With one digit more than is wanted, a cast then rounds exactly.
        int cutScale = rounding == RoundingMode.HALF_UP ? scale + 1 : scale;
        int digits = Math.max(x.leading() + y.scale() + cutScale, y.precision());
        int widest = Math.max(digits, Math.max(x.precision() + x.scale(), y.precision() + y.scale())) + 1;
        if (areConstants(a, b) || widest >= Type.MAX_DIGITS || mayBeZero(session, b)) {
            return session.compute(
                    "/" + rounding, type, v -> v.number(0).divide(nonZero(v.number(1)), scale, rounding), a, b);
        }
        String whole = digits <= Type.NARROW_DIGITS ? "BIGINT" : "HUGEINT";
        Expr cut = Expr.cast(
                Type.number(Math.max(digits, Type.NARROW_DIGITS), 0),
                "({0} * {1}) // {2}",
                unscaled(a, whole),
                BigInteger.TEN.pow(cutScale - x.scale() + y.scale()),
                unscaled(b, whole));
        return Expr.cast(type, "{0}", shift(cut, -cutScale));
    }

    /** Rounds a NUMBER to fewer decimal places, half away from zero. */
    public static Expr round(Expr number, int scale) {
        return Expr.cast(Type.number(number.type().leading() + 1 + scale, scale), "{0}", number);
    }

    /** Returns a NUMBER's digits as one of DuckDB's integer types. */
    private static String unscaled(Expr number, String whole) {
        return "CAST(" + shift(number, number.type().scale()) + " AS " + whole + ")";
    }

    /** Multiplies a NUMBER by a power of ten, with no rounding. */
    private static Expr shift(Expr number, int power) {
        if (power == 0) {
            return number;
        }
        Type type = number.type();
        Type factor = power > 0 ? Type.number(power + 1, 0) : Type.number(-power, -power);
        // Moving the point to the left adds no digit, so 64 bits that held the number hold the product.
        boolean fits = power < 0 && type.scale() - power < Type.NARROW_DIGITS && type.precision() <= Type.NARROW_DIGITS;
        Type operand = Type.number(fits ? Type.NARROW_DIGITS : type.precision() + factor.precision(), type.scale());
        return Expr.of(
                Type.number(operand.precision(), type.scale() + factor.scale()),
                "({0} * {1})",
                Expr.cast(operand, "{0}", number),
                Expr.literal(BigDecimal.ONE.scaleByPowerOfTen(power), factor));
    }

    private static Expr remainder(Session session, Expr a, Expr b) {
        List<Expr> pair = CommonType.unify(session, List.of(a, b));
        return mayBeZero(session, b)
                ? session.compute("%", pair.get(0).type(), v -> v.number(0).remainder(nonZero(v.number(1))), pair)
                : Expr.of(pair.get(0).type(), "({0} % {1})", pair.get(0), pair.get(1));
    }

    private static Expr onDates(Session session, Expr left, char operator, Expr right) {
        if (operator == '-' && left.type().isTimestamp() && right.type().isTimestamp()) {
            throw Problem.unsupported("the INTERVAL between two timestamps", "Use DATEDIFF.");
        }
        if (left.type().isTimestamp()
                || right.type().isTimestamp()
                || (operator == '+' && left.type().isTemporal() && right.type().isTemporal())) {
            throw Problem.invalid("Invalid argument types for " + operator + ": " + left.type() + " and " + right.type()
                    + ". Use DATEADD, DATEDIFF or an INTERVAL.");
        }
        if (operator == '-' && !right.type().isNumeric()) {
            return Expr.cast(
                    Type.number(9, 0),
                    "({0} - {1})",
                    Casts.to(session, left, Type.DATE),
                    Casts.to(session, right, Type.DATE));
        }
        session.risks(Hazard.RANGE);
        boolean dateFirst = left.type().is(Kind.DATE);
        Expr days = Casts.whole(session, dateFirst ? right : left);
        return Expr.of(Type.DATE, "({0} {1} CAST({2} AS INTEGER))", dateFirst ? left : right, operator, days);
    }

    public static BigDecimal nonZero(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw Problem.invalid("Division by zero.");
        }
        return divisor;
    }

    private static boolean areConstants(Expr a, Expr b) {
        return a.constant() != null && b.constant() != null;
    }
}
