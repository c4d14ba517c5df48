package dev.tieout.reconcile.internal.suggest;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Heap;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the scorer knows of one row.
 *
 * @param references the codes and long numbers in its texts, without case, punctuation or leading zeros
 * @param words the other words of three letters or more
 */
record Profile(
        @Nullable BigDecimal amount,
        @Nullable LocalDate date,
        @Nullable String currency,
        List<String> references,
        List<String> words) {
    private static final int MOST_OF_A_KIND = 12;
    private static final int LONGEST_TEXT = 400;
    private static final int SHORTEST = 3;
    private static final long BYTES_PER_ROW = 280;
    private static final long BYTES_PER_WORD = 120;
    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}]+(?:[-/_.][\\p{L}\\p{N}]+)*");
    private static final Pattern RUN = Pattern.compile("\\p{L}+|\\d+");
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    static Profile of(SideColumns columns, int row) {
        Set<String> references = new LinkedHashSet<>();
        Set<String> words = new LinkedHashSet<>();
        for (Column column : columns.texts()) {
            String text = requireNonNullElse(column.text(row), "");
            String plain = ACCENTS.matcher(Normalizer.normalize(
                            text.substring(0, Math.min(text.length(), LONGEST_TEXT)), Normalizer.Form.NFD))
                    .replaceAll("");
            int known = references.size() + words.size();
            TOKEN.matcher(plain.toUpperCase(Locale.ROOT))
                    .results()
                    .forEach(token -> collect(token.group(), references, words));
            if (references.size() + words.size() == known && !plain.isBlank() && plain.length() < SHORTEST) {
                references.add(plain.strip().toUpperCase(Locale.ROOT));
            }
        }
        Heap.reserve(BYTES_PER_ROW + BYTES_PER_WORD * Math.min(2 * MOST_OF_A_KIND, references.size() + words.size()));
        Object date = columns.date() == null ? null : columns.date().value(row);
        return new Profile(
                columns.amount() == null ? null : (BigDecimal) columns.amount().value(row),
                date == null ? null : Values.day(date, ZoneOffset.UTC),
                columns.currency() == null ? null : upperCase(columns.currency().text(row)),
                references.stream().limit(MOST_OF_A_KIND).toList(),
                words.stream().limit(MOST_OF_A_KIND).toList());
    }

    private static @Nullable String upperCase(@Nullable String text) {
        return text == null ? null : text.strip().toUpperCase(Locale.ROOT);
    }

    /** A code counts whole and by each of its numbers, because the other source may quote either. */
    private static void collect(String token, Set<String> references, Set<String> words) {
        StringBuilder whole = new StringBuilder();
        int numbers = 0;
        boolean hasLongNumber = false;
        for (Matcher runs = RUN.matcher(token); runs.find(); ) {
            String run = runs.group();
            boolean isNumber = Character.isDigit(run.charAt(0));
            int zeros = 0;
            while (isNumber && zeros < run.length() - 1 && run.charAt(zeros) == '0') {
                zeros++;
            }
            whole.append(run, zeros, run.length());
            numbers += isNumber ? 1 : 0;
            if (run.length() - zeros >= SHORTEST) {
                (isNumber ? references : words).add(run.substring(zeros));
                hasLongNumber |= isNumber;
            }
        }
        if (whole.length() > 1 && (numbers > 1 || (numbers == 1 && !hasLongNumber))) {
            references.add(whole.toString());
        }
    }

    /** Returns the amount's digits, without sign or point, at a fixed two decimals or more. */
    @Nullable
    String digits() {
        return amount == null
                ? null
                : amount.abs()
                        .setScale(Math.max(2, amount.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY)
                        .unscaledValue()
                        .toString();
    }
}
