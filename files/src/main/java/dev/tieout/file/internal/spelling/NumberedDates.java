package dev.tieout.file.internal.spelling;

import dev.tieout.table.internal.column.WordColumn;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates written as whole numbers: 20260131, or a spreadsheet's day count 46053. Left as numbers they would be
 * dangerous, since a tolerance of 3 would then mean three percent and not three days.
 */
public final class NumberedDates {
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
    private static final int SERIAL_OF_1954 = 20_000;
    private static final int SERIAL_OF_2119 = 80_000;

    private NumberedDates() {}

    public static @Nullable LocalDate compact(long number) {
        int month = (int) (number / 100 % 100);
        if (number < 1900_00_00 || number >= 2200_00_00 || month < 1 || month > 12) {
            return null;
        }
        YearMonth inMonth = YearMonth.of((int) (number / 10_000), month);
        return inMonth.isValidDay((int) (number % 100)) ? inMonth.atDay((int) (number % 100)) : null;
    }

    public static @Nullable LocalDate serial(long number) {
        return number >= SERIAL_OF_1954 && number < SERIAL_OF_2119 ? DAY_ZERO.plusDays(number) : null;
    }

    /** Reads either form, for a column that is known to hold dates. */
    public static @Nullable SpelledDate read(String cell) {
        if ((cell.length() != 5 && cell.length() != 8) || !cell.chars().allMatch(c -> Spaces.isDigit((char) c))) {
            return null;
        }
        LocalDate day = cell.length() == 5 ? serial(Long.parseLong(cell)) : compact(Long.parseLong(cell));
        return day == null ? null : new SpelledDate(SpelledDay.inEveryOrder(day, false), null, null);
    }

    /** Whether the column's name has the word date and all its numbers are dates of this form. */
    public static boolean fill(String name, WordColumn numbers, LongFunction<@Nullable LocalDate> form) {
        return fill(numbers, form)
                && Pattern.matches(
                        "(?is)(?:.*(?:\\P{L}|(?-i:\\p{Ll}(?=D))))?(?:date|datum|fecha)(?!\\W?_?(?:key|id))(?:\\P{L}.*)?",
                        name);
    }

    public static boolean fill(WordColumn numbers, LongFunction<@Nullable LocalDate> form) {
        boolean fits = numbers.scale() == 0 && numbers.isNarrow();
        for (int row = 0; fits && row < numbers.size(); row++) {
            fits = numbers.isNull(row) || form.apply(numbers.longs()[row]) != null;
        }
        return fits;
    }
}
