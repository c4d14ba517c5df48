package dev.tieout.table.internal.column;

import com.google.re2j.PatternSyntaxException;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Extractor;
import dev.tieout.table.internal.text.Names;
import java.util.List;

/** Columns that are computed from others. */
final class DerivedColumns {

    private static final int ROWS_PER_CHECKPOINT = 64;

    private DerivedColumns() {}

    static Column creditMinusDebit(ColumnTable table, String name, String credit, String debit) {
        for (String side : List.of(debit, credit)) {
            if (isMostlyNegative(numbers(table, side))) {
                throw Require.invalid("Most values of column " + Names.quote(side)
                        + " are negative, so the columns carry their signs already"
                        + " and credit minus debit would turn payments into receipts. Add them with withSum(\""
                        + name + "\", \"" + credit + "\", \"" + debit
                        + "\"). If they are refunds, compute the column with withColumn.");
            }
        }
        return Numbers.difference(numbers(table, credit), numbers(table, debit));
    }

    static Column sum(ColumnTable table, String first, String second) {
        WordColumn none = (WordColumn) Column.ofNulls(ColumnType.NUMBER, table.rowCount());
        return Numbers.difference(numbers(table, first), Numbers.difference(none, numbers(table, second)));
    }

    private static WordColumn numbers(ColumnTable table, String name) {
        return Numbers.finite(table, name);
    }

    private static boolean isMostlyNegative(WordColumn numbers) {
        int balance = 0;
        for (int row = 0; row < numbers.size(); row++) {
            balance += numbers.isNarrow()
                    ? Long.signum(numbers.longs()[row])
                    : numbers.decimal(row).signum();
        }
        return balance < 0;
    }

    static Column extracted(Column source, String regularExpression) {
        Job job = Job.start();
        // Refuses a bad pattern even where there is no row.
        extractor(regularExpression, job);
        Column[] blocks = new Column[Job.blockCount(source.size())];
        job.blocks(source.size(), (from, to) -> {
            Extractor extractor = extractor(regularExpression, job);
            TextBuilder found = new TextBuilder(to - from);
            for (int row = from; row < to; row++) {
                String text = source.text(row);
                if (row % ROWS_PER_CHECKPOINT == 0) {
                    job.checkpoint();
                }
                found.add(text == null ? null : extractor.firstIn(text));
            }
            blocks[from / Job.BLOCK] = found.build();
        });
        return blocks.length == 0 ? Column.ofNulls(ColumnType.TEXT, 0) : Column.concat(List.of(blocks));
    }

    private static Extractor extractor(String regularExpression, Job job) {
        try {
            return new Extractor(regularExpression, job);
        } catch (PatternSyntaxException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT,
                    "The regular expression " + regularExpression + " is not valid: " + e.getDescription()
                            + ". Back-references and look-around are not supported.",
                    e);
        }
    }
}
