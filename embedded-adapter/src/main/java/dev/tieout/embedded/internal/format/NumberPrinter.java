package dev.tieout.embedded.internal.format;

import dev.tieout.embedded.internal.expr.Problem;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers by a format model. */
public final class NumberPrinter {
    private final NumberModel model;

    public NumberPrinter(String format) {
        this.model = NumberModel.of(format);
    }

    public String print(BigDecimal given) {
        BigDecimal value = model.percent() ? given.movePointRight(2) : given;
        BigDecimal number = model.isMinimal() ? value : value.setScale(model.fractionDigits(), RoundingMode.HALF_UP);
        boolean negative = number.signum() < 0;
        boolean unsigned = model.leadingSign().isEmpty() && model.trailingSign().isEmpty();
        if (model.isHex() && unsigned && negative) {
            throw Problem.unsupported("a negative number in a hexadecimal format with no sign", "Add S or MI.");
        }
        String digits = model.isMinimal() ? minimal(number.abs()) : fixed(number.abs());
        String floating = model.leadingSign().equals("S") || unsigned ? sign(model.leadingSign(), negative) : "";
        if (unsigned && !negative && (model.isMinimal() || model.isHex())) {
            floating = "";
        }
        int blanks = digits.length() - digits.stripLeading().length();
        String text = (model.leadingSign().equals("MI") ? sign("MI", negative) : "")
                + digits.substring(0, blanks)
                + floating
                + (model.dollar() ? "$" : "")
                + digits.substring(blanks)
                + (model.trailingSign().isEmpty() ? "" : sign(model.trailingSign(), negative));
        return model.before() + (model.compact() ? text.replace(" ", "") : text) + model.after();
    }

    private static String sign(String element, boolean negative) {
        return negative ? "-" : element.equals("S") ? "+" : " ";
    }

    private String minimal(BigDecimal number) {
        return (model.compact() ? number.stripTrailingZeros() : number).toPlainString();
    }

    private String fixed(BigDecimal number) {
        BigInteger wholePart = number.toBigInteger();
        String digits = wholePart.toString(model.isHex() ? 16 : 10);
        if (wholePart.signum() == 0 && (model.blankZero() || model.whole().isEmpty())) {
            digits = "";
        }
        if (digits.length() > model.wholeDigits()) {
            return model.whole().replaceAll("[^,]", "#")
                    + (model.fraction() == null ? "" : "." + "#".repeat(model.fractionDigits()));
        }
        digits = "0".repeat(Math.max(0, model.forcedWholeDigits() - digits.length()))
                + (model.whole().contains("X") ? digits.toUpperCase(Locale.ROOT) : digits);
        StringBuilder text = new StringBuilder();
        int left = digits.length();
        for (int i = model.whole().length() - 1; i >= 0; i--) {
            text.append(left == 0 ? ' ' : model.whole().charAt(i) == ',' ? ',' : digits.charAt(--left));
        }
        return text.reverse() + (model.fraction() == null ? "" : "." + fraction(number));
    }

    private String fraction(BigDecimal number) {
        String plain = number.toPlainString();
        char[] digits = plain.substring(plain.length() - model.fractionDigits()).toCharArray();
        for (int i = digits.length - 1; i >= model.forcedFractionDigits() && digits[i] == '0'; i--) {
            digits[i] = ' ';
        }
        return new String(digits);
    }
}
