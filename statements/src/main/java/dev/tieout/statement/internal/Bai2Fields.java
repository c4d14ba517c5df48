package dev.tieout.statement.internal;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a BAI2 record and its continuations, from left to right. Past the end, a field is empty. */
final class Bai2Fields {
    private final StatementValues values;
    private final int line;
    private final List<String> parts;
    private int part;
    private int at;

    Bai2Fields(StatementValues values, int line, List<String> parts) {
        this.values = values;
        this.line = line;
        this.parts = parts;
    }

    boolean hasNext() {
        return part < parts.size();
    }

    String next() {
        if (!hasNext()) {
            return "";
        }
        String text = parts.get(part);
        int comma = text.indexOf(',', at);
        String field = text.substring(at, comma < 0 ? text.length() : comma);
        at = comma + 1;
        part += comma < 0 ? 1 : 0;
        return field.strip();
    }

    void skip(int count) {
        for (int i = 0; i < count && hasNext(); i++) {
            next();
        }
    }

    /** Passes the funds type, whose length varies, and returns the value date if it has one. */
    @Nullable
    LocalDate valueDate() {
        switch (next()) {
            case "V" -> {
                LocalDate day = values.shortDay(line, next());
                skip(1);
                return day;
            }
            case "S" -> skip(3);
            case "D" -> skip(2 * values.amount(line, next()).intValue());
            default -> {}
        }
        return null;
    }

    /** Returns the rest, in which commas are text. */
    String text() {
        return hasNext() ? String.join(" ", parts.subList(part, parts.size())).substring(at) : "";
    }
}
