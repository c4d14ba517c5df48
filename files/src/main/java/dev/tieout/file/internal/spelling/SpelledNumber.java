package dev.tieout.file.internal.spelling;

import static dev.tieout.file.internal.spelling.Spaces.isDigit;
import static dev.tieout.file.internal.spelling.Spaces.isSpace;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A cell that may be a number: its digits and marks, and what stands around them. Its value depends on the decimal
 * mark, which only its column can settle.
 *
 * @param digits digits, with any decimal and thousands marks
 * @param sign '-', '+', 0, or 'D' or 'C' for DR or CR
 * @param currency a currency sign or code, or the empty text
 * @param exponent the power of ten, with its letter, or the empty text
 */
public record SpelledNumber(String digits, char sign, String currency, String exponent) {
    private static final int MOST_DIGITS = 38;
    private static final int LONGEST = 100;
    private static final int LONG_DIGITS = 18;
    private static final int PHONE_DIGITS = 8;
    private static final int PADDED_AMOUNT = 6;

    /** Returns null unless the text, already stripped, has the shape of a number. */
    public static @Nullable SpelledNumber of(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && !isDigit(text.charAt(from))) {
            from++;
        }
        if (from == to || to > LONGEST) {
            return null;
        }
        while (!isDigit(text.charAt(to - 1))) {
            to--;
        }
        if (from > 0 && isMark(text.charAt(from - 1)) && !(from > 1 && Character.isLetter(text.charAt(from - 2)))) {
            from--;
        }
        int end = from;
        while (end < to && (isDigit(text.charAt(end)) || isMark(text.charAt(end)) || isGap(text.charAt(end)))) {
            end++;
        }
        String digits = text.substring(from, end);
        String exponent = text.substring(end, to);
        if (!exponent.isEmpty() && !isExponent(digits, exponent)) {
            return null;
        }
        return from == 0 && to == text.length()
                ? new SpelledNumber(digits, (char) 0, "", exponent)
                : decorated(text.substring(0, from), digits, exponent, text.substring(to));
    }

    /** Returns the value under a decimal mark, or null when the marks do not stand where that would put them. */
    @Nullable
    public BigDecimal value(char decimalMark) {
        int mark = digits.indexOf(decimalMark);
        int wholeEnd = mark < 0 ? digits.length() : mark;
        if (!isGrouped(wholeEnd)) {
            return null;
        }
        long unscaled = 0;
        int count = 0;
        for (int i = 0; i < digits.length(); i++) {
            char c = digits.charAt(i);
            if (isDigit(c)) {
                unscaled = unscaled * 10 + (c - '0');
                count++;
            } else if (i > wholeEnd) {
                return null;
            }
        }
        int scale = mark < 0 ? 0 : digits.length() - mark - 1;
        BigDecimal value = count <= LONG_DIGITS
                ? BigDecimal.valueOf(unscaled, scale)
                : new BigDecimal(digits.replaceAll("\\D", "")).movePointLeft(scale);
        if (!exponent.isEmpty()) {
            value = value.movePointRight(Integer.parseInt(exponent.substring(1)));
        }
        return sign == '-' || sign == 'D' ? value.negate() : value;
    }

    /** Tells a code that only looks like a number: 007, a phone number, or more digits than a number holds. */
    public boolean isCode() {
        if (digits.length() > 1 && digits.charAt(0) == '0' && !isMark(digits.charAt(1))) {
            // Exports of fixed width pad amounts with zeros.
            return digits.length() < PADDED_AMOUNT || !hasCents(digits);
        }
        boolean tooLong = digits.length() > MOST_DIGITS || (sign == '+' && digits.length() >= PHONE_DIGITS);
        return tooLong && !hasMark();
    }

    /** Tells 1.23457E+15, which is how a spreadsheet saves a long ID after dropping its last digits. */
    boolean isShortened() {
        return exponent.startsWith("E+")
                && Integer.parseInt(exponent.substring(1)) >= Math.max(11, digits.length() - 1);
    }

    public boolean hasSide() {
        return sign == 'D' || sign == 'C';
    }

    public boolean hasMark() {
        return digits.indexOf('.') >= 0 || digits.indexOf(',') >= 0;
    }

    public boolean hasCurrencyCode() {
        return !currency.isEmpty() && !isCurrencySign(currency);
    }

    /** Thousands come in threes, or in twos and then three as in India, with one kind of mark. */
    private boolean isGrouped(int end) {
        char groupMark = 0;
        int run = 0;
        for (int i = 0; i < end; i++) {
            char c = digits.charAt(i);
            if (isDigit(c)) {
                run++;
                continue;
            }
            boolean fits = groupMark == 0
                    ? run >= 1 && run <= 3 && digits.charAt(0) != '0'
                    : c == groupMark && (run == 3 || (run == 2 && c == ','));
            if (!fits) {
                return false;
            }
            groupMark = c;
            run = 0;
        }
        return groupMark == 0 || run == 3;
    }

    private static @Nullable SpelledNumber decorated(String before, String digits, String exponent, String after) {
        Matcher side = Codes.SIDE.matcher(after.isEmpty() ? before : after);
        if (side.find()) {
            String rest = side.replaceFirst("");
            SpelledNumber bare =
                    after.isEmpty() ? decorated(rest, digits, exponent, "") : decorated(before, digits, exponent, rest);
            return bare == null || bare.sign != 0
                    ? null
                    : new SpelledNumber(
                            digits, Character.toUpperCase(side.group(1).charAt(0)), bare.currency, exponent);
        }
        StringBuilder signs = new StringBuilder();
        String left = withoutSigns(before, signs);
        int signsBefore = signs.length();
        String right = withoutSigns(after, signs);
        String currency = left + right;
        String sign = signs.toString();
        boolean negative = sign.equals("-") || (sign.equals("()") && signsBefore == 1);
        if (!(negative || sign.isEmpty() || sign.equals("+")) || !(left.isEmpty() || right.isEmpty())) {
            return null;
        }
        if (!currency.isEmpty() && !isCurrencySign(currency)) {
            // The space tells "USD 100" from a reference such as "PEN100" or "CAD-1001".
            boolean spaced = (before + after).chars().anyMatch(c -> isSpace((char) c));
            boolean known = (spaced || hasCents(digits))
                    && Currencies.ALL.contains(
                            currency.endsWith(".") ? currency.substring(0, currency.length() - 1) : currency);
            boolean foreignWord = left.isEmpty()
                    && hasCents(digits)
                    && Codes.FOREIGN_WORD.matcher(currency).matches();
            if (!foreignWord && !known) {
                return null;
            }
        }
        return new SpelledNumber(digits, negative ? '-' : sign.isEmpty() ? (char) 0 : '+', currency, exponent);
    }

    private static String withoutSigns(String text, StringBuilder signs) {
        StringBuilder rest = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '-' || c == '\u2212' || c == '\u2013') {
                signs.append('-');
            } else if (c == '+' || c == '(' || c == ')') {
                signs.append(c);
            } else if (!isSpace(c)) {
                rest.append(c);
            }
        }
        return rest.toString();
    }

    /** A currency sign, alone or after a country's letters as in R$ and US$. */
    private static boolean isCurrencySign(String text) {
        int last = text.length() - 1;
        return (last == 0 && "円元원".contains(text))
                || (Character.getType(text.charAt(last)) == Character.CURRENCY_SYMBOL
                        && (last == 0 || Codes.COUNTRY_DOLLAR.matcher(text).matches()));
    }

    /** "12E5" is more often a reference than a number, so an exponent needs a sign or a decimal mark. */
    private static boolean isExponent(String digits, String text) {
        return (text.charAt(0) == 'e' || text.charAt(0) == 'E')
                && Codes.EXPONENT.matcher(text).matches()
                && (!isDigit(text.charAt(1)) || digits.indexOf('.') >= 0 || digits.indexOf(',') >= 0);
    }

    private static boolean hasCents(String digits) {
        return digits.length() > 3 && isMark(digits.charAt(digits.length() - 3));
    }

    private static boolean isMark(char c) {
        return c == '.' || c == ',';
    }

    private static boolean isGap(char c) {
        return c == '\'' || c == '\u2019' || isSpace(c);
    }

    /** Loaded only when a file needs them. */
    private static final class Codes {
        static final Pattern EXPONENT = Pattern.compile("[eE][+-]?\\d{1,3}");
        static final Pattern SIDE = Pattern.compile("(?i)(?<!\\p{L})(DR|DB|CR)\\.?(?!\\p{L})");
        static final Pattern FOREIGN_WORD = Pattern.compile("(?=.*\\P{ASCII})[\\p{L}\\p{M}.]{1,6}");
        static final Pattern COUNTRY_DOLLAR = Pattern.compile("[A-Z]{1,3}\\$");
    }

    /** The JDK takes a while to list them. */
    private static final class Currencies {
        static final Set<String> ALL = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .collect(Collectors.toCollection(() -> new HashSet<>(Set.of(
                        "kr", "Kr", "zł", "Kč", "Ft", "Fr", "lei", "Lei", "kn", "Rs", "Rp", "RM", "TL", "Euro", "euro",
                        "грн", "руб", "лв"))));
    }
}
