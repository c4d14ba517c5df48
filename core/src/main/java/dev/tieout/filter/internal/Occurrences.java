package dev.tieout.filter.internal;

import dev.tieout.filter.Operator;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.HashMap;
import java.util.Map;

/**
 * Which texts hold which parts: row texts[i] of one column holds row parts[i] of another. Equal parts count once.
 */
record Occurrences(int[] texts, int[] parts) {
    private static final long BYTES_PER_ENTRY = 104;

    /** Looks each stretch of a text up among the parts, so the time does not grow with their number. */
    static Occurrences find(Column texts, Column parts, Operator operator, Job job) {
        Map<String, Integer> rowOfPart = new HashMap<>();
        for (int row = 0; row < parts.size(); row++) {
            String part = Values.text(parts.present(row));
            if (rowOfPart.putIfAbsent(part, row) == null) {
                Heap.reserve(BYTES_PER_ENTRY + part.length());
            }
        }
        int[] lengths = rowOfPart.keySet().stream()
                .mapToInt(String::length)
                .distinct()
                .sorted()
                .toArray();
        IntList foundTexts = new IntList();
        IntList foundParts = new IntList();
        int[] lastText = Rows.filled(parts.size(), -1);
        for (int row = 0; row < texts.size(); row++) {

            String text = Values.text(texts.present(row));
            for (int i = 0; i < lengths.length && lengths[i] <= text.length(); i++) {
                job.checkpoint();
                int lastStart = text.length() - lengths[i];
                for (int at = operator == Operator.ENDS_WITH ? lastStart : 0;
                        at <= (operator == Operator.STARTS_WITH ? 0 : lastStart);
                        at++) {
                    Integer part = rowOfPart.get(text.substring(at, at + lengths[i]));
                    if (part != null && lastText[part] != row) {
                        lastText[part] = row;
                        foundTexts.add(row);
                        foundParts.add(part);
                    }
                }
            }
        }
        return new Occurrences(foundTexts.toArray(), foundParts.toArray());
    }
}
