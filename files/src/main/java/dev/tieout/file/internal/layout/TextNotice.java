package dev.tieout.file.internal.layout;

import dev.tieout.file.internal.read.FileRead;
import dev.tieout.file.internal.read.OptionName;
import dev.tieout.file.internal.spelling.ColumnName;
import dev.tieout.file.internal.spelling.SpelledColumn;
import dev.tieout.table.ColumnType;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the user of a column that became text although it looks like amounts or dates. */
final class TextNotice {
    private static final Pattern AMOUNT = Pattern.compile("[^\\d%]{0,6}\\d[\\d.,'\\h]{0,30}[.,]\\d\\d[^\\d%]{0,8}");
    private static final Pattern DATE = Pattern.compile(
            "(\\p{L}{2,10}\\.?,? )?(\\d{4}([-/.]) ?\\d\\d?\\3 ?\\d\\d?|\\d\\d?([-/.]) ?\\d\\d?\\4 ?\\d{4}|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d?\\.?[ -]\\p{L}{3,12}\\.?[ -]\\d{4}|\\p{L}{3,9}\\.? \\d\\d?, \\d{4})"
                    + "(\\D{0,4}|.{0,6}\\d:\\d\\d.{0,40})");
    private static final Pattern DIGITS = Pattern.compile("\\D{0,10}\\d[^:]{0,30}");

    private TextNotice() {}

    static void give(SpelledColumn column, List<String> sample) {
        boolean amounts = ColumnName.isAmount(column.name());
        boolean dates = ColumnName.isDate(column.name());
        // The name makes one such cell enough.
        int needed = amounts || dates ? 1 : (sample.size() + 1) / 2;
        List<String> like = sample.stream()
                .filter(cell -> AMOUNT.matcher(cell).matches()
                        || DATE.matcher(cell).matches()
                        || ((amounts || dates) && DIGITS.matcher(cell).matches()))
                .toList();
        if (!like.isEmpty() && like.size() >= needed && (dates || !ColumnName.isIdentifier(column.name()))) {
            boolean asDates = dates || DATE.matcher(like.get(0)).matches();
            column.notice("was read as text, although " + FileRead.quote(like.get(0)) + " looks like "
                    + (asDates ? "a date" : "an amount")
                    + ". Its spelling is not known, has two meanings, or is not that of the other cells. "
                    + (asDates
                            ? "Give its format, as in " + OptionName.dateFormat("ddMMyyyy")
                            : "To see which cell is no number, use "
                                    + OptionName.columnType(column.name(), ColumnType.NUMBER))
                    + ".");
        }
    }
}
