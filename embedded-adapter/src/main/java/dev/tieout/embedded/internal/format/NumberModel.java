package dev.tieout.embedded.internal.format;

import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.TextLimits;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A numeric format model such as {@code FM$999,990.00MI}, taken apart.
 *
 * @param before the literals before the number
 * @param leadingSign {@code S}, {@code MI} or nothing
 * @param whole the positions before the point, out of {@code 0 9 X x ,}; or {@code TM9}
 * @param fraction the positions after the point, or null where there is no point
 */
record NumberModel(
        String before,
        boolean compact,
        boolean blankZero,
        String leadingSign,
        boolean dollar,
        String whole,
        @Nullable String fraction,
        String trailingSign,
        boolean percent,
        String after) {
    private static final String LITERALS = "(?:\"[^\"]*+\"|[ ;:=/()-])*+";
    private static final Pattern MODEL = Pattern.compile(
            "(?<before>" + LITERALS + ")(?<flags>(?:FM|B|S|MI|\\$)*+)(?<whole>TM9|[09X][09X,G]*+|)"
                    + "(?:[.D](?<fraction>[09]*+))?(?<sign>S|MI|)(?<percent>%?)(?<after>" + LITERALS + ")",
            Pattern.CASE_INSENSITIVE);

    static NumberModel of(String format) {
        TextLimits.requireFormat(format);
        Matcher parts = MODEL.matcher(format);
        if (format.length() > 200
                || !parts.matches()
                || (parts.group("whole").isEmpty() && parts.group("fraction") == null)) {
            throw Problem.unsupported(
                    "the number format " + Problem.show(format), "It knows 0 9 X , G . D $ % S MI B FM and TM9.");
        }
        String flags = parts.group("flags").toUpperCase(Locale.ROOT);
        String whole = parts.group("whole");
        return new NumberModel(
                unquote(parts.group("before")),
                flags.contains("FM"),
                flags.contains("B"),
                flags.contains("S") ? "S" : flags.contains("MI") ? "MI" : "",
                flags.contains("$"),
                whole.equalsIgnoreCase("TM9") ? "TM9" : whole.replaceAll("[Gg]", ","),
                parts.group("fraction"),
                parts.group("sign").toUpperCase(Locale.ROOT),
                !parts.group("percent").isEmpty(),
                parts.group("percent") + unquote(parts.group("after")));
    }

    private static String unquote(String literals) {
        return literals.replace("\"", "");
    }

    boolean isMinimal() {
        return whole.equals("TM9");
    }

    boolean isHex() {
        return whole.contains("X") || whole.contains("x");
    }

    int wholeDigits() {
        return whole.replace(",", "").length();
    }

    /** Returns how many digits before the point are there even if they are zeros. */
    int forcedWholeDigits() {
        int first = whole.replace(",", "").indexOf('0');
        return first < 0 ? 0 : wholeDigits() - first;
    }

    int fractionDigits() {
        return fraction == null ? 0 : fraction.length();
    }

    int forcedFractionDigits() {
        return fraction == null ? 0 : fraction.lastIndexOf('0') + 1;
    }
}
