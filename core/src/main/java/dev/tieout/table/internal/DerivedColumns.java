package dev.tieout.table.internal;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.List;

/** Columns that are computed from others. */
public final class DerivedColumns {
    private static final long MOST_REPEATS = 1000;

    private DerivedColumns() {}

    /** Subtracts, counting one NULL as zero. */
    public static WordColumn difference(WordColumn credit, WordColumn debit) {
        WordBuilder result = new WordBuilder(ColumnType.NUMBER, credit.size(), Math.max(credit.scale(), debit.scale()));
        for (int row = 0; row < credit.size(); row++) {
            result.add(
                    credit.isNull(row) && debit.isNull(row)
                            ? null
                            : credit.decimal(row).subtract(debit.decimal(row)));
        }
        return result.build();
    }

    static Column extracted(Column source, String regularExpression) {
        Pattern pattern = compile(regularExpression);
        int group = Math.min(1, pattern.groupCount());
        Column[] blocks = new Column[Work.blockCount(source.size())];
        Work.start().blocks(source.size(), (from, to) -> {
            // A pattern pools its machines behind a lock, so each block has its own.
            Matcher matcher = Pattern.compile(regularExpression).matcher("");
            TextBuilder found = new TextBuilder(to - from);
            for (int row = from; row < to; row++) {
                String text = source.text(row);
                found.add(text != null && matcher.reset(text).find() ? matcher.group(group) : null);
            }
            blocks[from / Work.BLOCK] = found.build();
        });
        return blocks.length == 0 ? Column.ofNulls(ColumnType.TEXT, 0) : Column.concat(List.of(blocks));
    }

    private static Pattern compile(String regularExpression) {
        requireFewRepeats(regularExpression);
        try {
            return Pattern.compile(regularExpression);
        } catch (PatternSyntaxException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT,
                    "The regular expression " + regularExpression + " is not valid: " + e.getDescription()
                            + ". Back-references and look-around are not supported.",
                    e);
        }
    }

    /** The compiler unrolls counted repeats, so counts on groups, which may be nested, multiply its memory. */
    private static void requireFewRepeats(String regularExpression) {
        long product = 1;
        for (Matcher counts = Pattern.compile("\\)\\{(?:\\d+,)?(\\d{1,4}),?\\}").matcher(regularExpression);
                counts.find(); ) {
            product *= Math.max(1, Integer.parseInt(counts.group(1)));
            if (product > MOST_REPEATS) {
                throw new TieoutException(
                        Code.LIMIT_EXCEEDED,
                        "The counts on the groups of the regular expression " + regularExpression
                                + " multiply to more than " + MOST_REPEATS + ". Use + or * instead.");
            }
        }
    }
}
