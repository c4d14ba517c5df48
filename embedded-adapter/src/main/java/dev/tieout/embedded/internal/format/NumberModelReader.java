package dev.tieout.embedded.internal.format;

import dev.tieout.embedded.internal.expr.Problem;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers by a format model, or by several that {@code |} separates. */
public final class NumberModelReader {
    private record Alternative(NumberModel model, Pattern pattern) {}

    private final String format;
    private final List<Alternative> alternatives = new ArrayList<>();
    private final boolean automatic;

    public NumberModelReader(String format) {
        this.format = format;
        boolean anyAutomatic = false;
        for (String one : format.split("\\|", -1)) {
            if (one.equalsIgnoreCase("AUTO") || one.equalsIgnoreCase("TM")) {
                anyAutomatic = true;
            } else {
                NumberModel model = NumberModel.of(one);
                if (model.percent()) {
                    throw Problem.unsupported(
                            "% in a format that reads a number", "Remove the sign with REPLACE, and divide by 100.");
                }
                alternatives.add(new Alternative(model, pattern(model)));
            }
        }
        this.automatic = anyAutomatic;
    }

    private static Pattern pattern(NumberModel model) {
        String leading = model.trailingSign().isEmpty() ? sign(model.leadingSign()) : "";
        String trailing = model.trailingSign().isEmpty() ? "" : sign(model.trailingSign());
        return Pattern.compile(
                Pattern.quote(model.before().stripLeading()) + " *+(?<lead>" + leading + ") *+"
                        + (model.dollar() ? "\\$" : "")
                        + "(?<whole>[" + (model.isHex() ? "\\p{XDigit}" : "\\d") + ",]*+)(?:\\.(?<fraction>\\d*+))?"
                        + "(?: *+(?=\\S))?(?<trail>" + trailing + ") *"
                        + Pattern.quote(model.after().strip()),
                Pattern.CASE_INSENSITIVE);
    }

    private static String sign(String element) {
        return element.equals("S") ? "[+-]" : "[+-]?";
    }

    public BigDecimal read(String text) {
        for (Alternative alternative : alternatives) {
            Matcher parts = alternative.pattern.matcher(text.trim());
            if (parts.matches() && fits(alternative.model, parts.group("whole"), parts.group("fraction"))) {
                String whole = "0" + parts.group("whole").replace(",", "");
                BigDecimal number = alternative.model.isHex()
                        ? new BigDecimal(new BigInteger(whole, 16))
                        : Scalars.parseNumber(whole + "." + Objects.toString(parts.group("fraction"), ""));
                return (parts.group("lead") + parts.group("trail")).contains("-") ? number.negate() : number;
            }
        }
        if (automatic) {
            return Scalars.parseNumber(text);
        }
        throw Problem.invalid(
                "Can't parse " + Problem.show(text) + " as number with format " + Problem.show(format) + ".");
    }

    private static boolean fits(NumberModel model, String whole, @Nullable String fraction) {
        int digits = whole.replace(",", "").length();
        int fractionDigits = fraction == null ? 0 : fraction.length();
        if (digits + fractionDigits == 0 || model.isMinimal()) {
            return digits + fractionDigits > 0 && digits == whole.length();
        }
        boolean grouped = digits == whole.length()
                || (!whole.startsWith(",")
                        && model.whole().replaceAll("[^,]", "9").endsWith(whole.replaceAll("[^,]", "9")));
        int fewest = Math.max(
                model.forcedWholeDigits(), model.blankZero() || model.whole().isEmpty() ? 0 : 1);
        return grouped
                && digits >= fewest
                && digits <= model.wholeDigits()
                && (fraction == null || model.fraction() != null)
                && fractionDigits >= model.forcedFractionDigits()
                && fractionDigits <= model.fractionDigits();
    }
}
