package dev.tieout.embedded.internal.format;

import dev.tieout.embedded.internal.expr.Problem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and booleans as text, where no format model is given. */
public final class Scalars {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(?:\\d{1,400}+(?:\\.\\d{0,400}+)?|\\.\\d{1,400}+)(?:[eE][+-]?\\d{1,3})?");
    private static final int FLOAT_DIGITS = 10;

    private Scalars() {}

    public static boolean isNumber(String text) {
        return NUMBER.matcher(text.trim()).matches();
    }

    public static BigDecimal parseNumber(String text) {
        if (!isNumber(text)) {
            throw Problem.invalid("Numeric value " + Problem.show(text) + " is not recognized.");
        }
        return new BigDecimal(text.trim());
    }

    public static double parseFloat(String text) {
        return switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> parseNumber(text).doubleValue();
        };
    }

    public static boolean parseBoolean(String text) {
        return switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw Problem.invalid("Boolean value " + Problem.show(text) + " is not recognized.");
        };
    }

    /** Rounds half away from zero to a scale, and refuses a number with too many digits. */
    public static BigDecimal fit(BigDecimal number, int precision, int scale) {
        BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
        if (rounded.precision() > precision) {
            throw Problem.invalid("Numeric value " + Problem.show(number.toPlainString())
                    + " is out of range for NUMBER(" + precision + ", " + scale + ").");
        }
        return rounded;
    }

    /** Writes a FLOAT with ten significant digits. Snowflake's form for very large and very small ones is not documented. */
    public static String printFloat(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
        }
        BigDecimal rounded =
                new BigDecimal(value).round(new MathContext(FLOAT_DIGITS)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent < -4 || exponent >= FLOAT_DIGITS) {
            throw Problem.unsupported("writing a FLOAT of this size as text", "Cast it to a NUMBER first.");
        }
        return rounded.toPlainString();
    }
}
