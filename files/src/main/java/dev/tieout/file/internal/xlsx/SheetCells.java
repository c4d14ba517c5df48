package dev.tieout.file.internal.xlsx;

import dev.tieout.file.internal.Sheet;
import dev.tieout.file.internal.SheetText;
import dev.tieout.file.internal.spelling.SpelledNumber;
import dev.tieout.table.internal.column.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** Spells a sheet's cells as a clean CSV file would. Only its format tells a workbook's date from a number. */
final class SheetCells {
    static final MathContext EXCEL_DIGITS = new MathContext(Sheet.DIGITS);

    private static final int DAY_AFTER_9999 = 2_958_466;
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

    private final boolean countsFrom1904;
    private final Map<Integer, Format> formats = new HashMap<>();

    SheetCells(boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
    }

    /** A formula that gives the empty text has an empty result; one that was never computed may have too. */
    static boolean lacksResult(Cell cell) {
        return cell.getRawValue() == null
                || (cell.getRawValue().isEmpty() && !cell.getFormula().contains("\"\""));
    }

    String spelling(Cell cell) {
        if (!(cell.getValue() instanceof BigDecimal stored)) {
            return SheetText.decoded(cell.getText());
        }
        Integer id = cell.getDataFormatId();
        Format format = formats.computeIfAbsent(id == null ? 0 : id, key -> format(key, cell.getDataFormatString()));
        double serial = format.kind == Kind.NUMBER ? -1 : stored.doubleValue();
        if (serial >= 0 && serial < DAY_AFTER_9999 && (countsFrom1904 || (int) serial != LEAP_DAY_1900)) {
            LocalDateTime time = cell.asDate();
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

    private static Format format(int id, @Nullable String code) {
        if (code == null) {
            // East Asian date formats that a workbook need not spell out.
            boolean isDate = (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58);
            return new Format(isDate ? Kind.DATE : Kind.NUMBER, "", 0);
        }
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
