package dev.tieout.table.internal;

import com.google.re2j.Matcher;
import com.google.re2j.PatternSyntaxException;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.List;

/** Columns that are computed from others. */
public final class DerivedColumns {

    private static final int ROWS_PER_CHECKPOINT = 64;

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
        Work work = Work.start();
        int group = Math.min(1, compile(regularExpression, work).groupCount());
        Column[] blocks = new Column[Work.blockCount(source.size())];
        work.blocks(source.size(), (from, to) -> {
            // A pattern pools its machines behind a lock, so each block has its own.
            UserPattern pattern = compile(regularExpression, work);
            TextBuilder found = new TextBuilder(to - from);
            for (int row = from; row < to; row++) {
                String text = source.text(row);
                if (row % ROWS_PER_CHECKPOINT == 0) {
                    work.checkpoint();
                }
                Matcher matcher = text == null ? null : pattern.matcher(text);
                found.add(matcher != null && UserPattern.find(matcher) ? matcher.group(group) : null);
            }
            blocks[from / Work.BLOCK] = found.build();
        });
        return blocks.length == 0 ? Column.ofNulls(ColumnType.TEXT, 0) : Column.concat(List.of(blocks));
    }

    private static UserPattern compile(String regularExpression, Work work) {
        try {
            return UserPattern.compile(regularExpression, 0, work);
        } catch (PatternSyntaxException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT,
                    "The regular expression " + regularExpression + " is not valid: " + e.getDescription()
                            + ". Back-references and look-around are not supported.",
                    e);
        }
    }
}
