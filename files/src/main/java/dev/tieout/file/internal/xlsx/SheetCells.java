package dev.tieout.file.internal.xlsx;

import dev.tieout.file.internal.Sheet;
import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells a sheet's cells as a clean CSV file would. Only its format tells a workbook's date from a number. */
final class SheetCells {
    static final MathContext EXCEL_DIGITS = new MathContext(Sheet.DIGITS);

    private static final int DAY_AFTER_9999 = 2_958_466;
    private static final int MILLIS_PER_DAY = 86_400_000;
    private static final int LEAP_DAY_1900 = 60;
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|[_*].|\\[(?![hms]+\\])[^]]*\\]|general");
    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^\\]-]*)[^\\]]*\\]|[_*].|(\\p{Sc})");

    private enum Kind {
        NUMBER,
        DATE,
        TIMESTAMP,
        TIME
    }

    /** What a number format shows: {@code 00000} pads to five digits. */
    private record Format(Kind kind, String currency, int paddedTo) {}

    private final WorkbookIndex index;
    private final Map<String, Format> formats = new HashMap<>();

    SheetCells(WorkbookIndex index) {
        this.index = index;
    }

    /** Spells a cell that is not stored as a number. */
    String other(String type, String value, String style) {
        return switch (type) {
            case "s" -> index.texts.get(Integer.parseInt(value));
            case "b" -> String.valueOf(value.equals("1") || value.equalsIgnoreCase("true"));
            // A workbook has no zones, whatever letter follows the time.
            case "d" ->
                value.replaceFirst(formatOf(style).kind == Kind.TIMESTAMP ? "Z$" : "(T00:00(:00(\\.0*)?)?)?Z?$", "");
            default -> value;
        };
    }

    String number(BigDecimal stored, String style) {
        Format format = formatOf(style);
        double serial = format.kind == Kind.NUMBER ? -1 : stored.doubleValue();
        if (serial >= 0 && serial < DAY_AFTER_9999 && (index.countsFrom1904 || (int) serial != LEAP_DAY_1900)) {
            LocalDateTime time = time(serial);
            if (format.kind == Kind.TIME && serial < 1) {
                return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            } else if (format.kind != Kind.TIME) {
                boolean isDay = format.kind == Kind.DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT);
                return Values.text(isDay ? time.toLocalDate() : time);
            }
        }
        BigDecimal number = Values.withinLimit(stored.round(EXCEL_DIGITS).stripTrailingZeros());
        String digits = number.toPlainString();
        boolean padded = number.scale() <= 0 && number.signum() >= 0 && digits.length() < format.paddedTo;
        return padded ? "0".repeat(format.paddedTo - digits.length()) + digits : format.currency + digits;
    }

    /** Spreadsheets count a 29 February 1900, which there never was. */
    private LocalDateTime time(double serial) {
        LocalDate dayZero = index.countsFrom1904
                ? LocalDate.of(1904, 1, 1)
                : LocalDate.of(1899, 12, serial < LEAP_DAY_1900 ? 31 : 30);
        long days = (long) serial;
        return dayZero.plusDays(days)
                .atStartOfDay()
                .plus(Duration.ofMillis(Math.round((serial - days) * MILLIS_PER_DAY)));
    }

    private Format formatOf(String style) {
        return formats.computeIfAbsent(style, key -> {
            int id = index.formatId(key.isEmpty() ? 0 : Integer.parseInt(key));
            String code = index.formatCode(id);
            return code == null ? new Format(builtIn(id), "", 0) : format(code);
        });
    }

    /** The formats that a workbook need not spell out, East Asian ones among them. */
    private static Kind builtIn(int id) {
        if ((id >= 14 && id <= 17) || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58)) {
            return Kind.DATE;
        }
        boolean isTime = (id >= 18 && id <= 21) || (id >= 32 && id <= 35) || (id >= 45 && id <= 47);
        return isTime ? Kind.TIME : id == 22 ? Kind.TIMESTAMP : Kind.NUMBER;
    }

    private static Format format(String code) {
        String symbols = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean hasTime = symbols.contains("h") || symbols.contains("s");
        if (symbols.contains("d") || symbols.contains("y") || (symbols.contains("m") && !hasTime)) {
            return new Format(hasTime ? Kind.TIMESTAMP : Kind.DATE, "", 0);
        }
        return hasTime
                ? new Format(Kind.TIME, "", 0)
                : new Format(Kind.NUMBER, currency(code), code.matches("0{2,30}") ? code.length() : 0);
    }

    /** Returns the format's currency with a space after it, so that two currencies in one column are seen. */
    private static String currency(String code) {
        for (Matcher matcher = CURRENCY.matcher(code); matcher.find(); ) {
            String sign = matcher.group(1) != null ? matcher.group(1) : matcher.group(2);
            SpelledNumber trial = sign == null ? null : SpelledNumber.of(sign + " 1");
            if (trial != null && !trial.currency().isEmpty() && !trial.hasCurrencyCode()) {
                return sign + " ";
            }
        }
        return "";
    }
}
