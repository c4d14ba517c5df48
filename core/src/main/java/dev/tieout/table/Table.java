package dev.tieout.table;

import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.RecordTables;
import dev.tieout.table.internal.column.Values;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.MemoryAccount;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Named, typed columns of equal length. Immutable and safe to share between threads. Two tables are equal when their
 * names, types and values are, row for row. Only Tieout implements this interface.
 *
 * <p>A table also remembers where it came from: its name, notices, files, balances and the origin of each row. Every
 * table made from it keeps them, and they play no part in equality.
 *
 * <p>Rows count from 0. A column name resolves exactly, or else ignoring case when that gives one column.
 */
public interface Table {
    /** Starts a table that is given row by row. */
    static Builder builder() {
        return new Builder();
    }

    /** Makes a column of each record component. The list must not be empty: see the other overload. */
    static Table ofRecords(List<? extends Record> records) {
        Require.that(!records.isEmpty(), "An empty list does not tell its columns. Use Table.ofRecords(type, list).");
        return RecordTables.of(records.get(0).getClass(), records);
    }

    /** Makes a column of each component of the record type. Enums, characters and UUIDs become TEXT. */
    static <R extends Record> Table ofRecords(Class<R> type, List<? extends R> records) {
        return RecordTables.of(type, records);
    }

    /** Returns the number of rows. */
    int rowCount();

    /** Returns the column names, left to right. */
    List<String> columnNames();

    /** Returns the type of a column. */
    ColumnType columnType(String column);

    /** Returns a cell in the class that its {@link ColumnType} names, or null for NULL. */
    @Nullable
    Object value(int row, String column);

    /** Returns a view of one row. */
    Row row(int row);

    /** Returns a view of all rows, to loop over or to stream: {@code for (Row row : table.rows())}. */
    List<Row> rows();

    /** Returns the rows that pass a test, which is asked once for each row and in row order. */
    Table filter(Predicate<Row> test);

    /**
     * Gives a column another name.
     *
     * @throws TieoutException with UNKNOWN_COLUMN if there is no such column, or INVALID_ARGUMENT if the name is taken
     */
    Table rename(String column, String newName);

    /**
     * Adds the rows of a table that has the same columns, in any order. A column with no values takes the other's type,
     * and whole numbers that meet text become text. The result has the notices, files and balances of both.
     *
     * @throws TieoutException with UNKNOWN_COLUMN or INVALID_ARGUMENT if the columns differ, or TYPE_MISMATCH if their
     *     types do
     */
    Table append(Table other);

    /** Returns the name of the file or source that it was read from, unless {@link #named} gave another. */
    Optional<String> name();

    /** Returns the same table under a name for people, such as "Bank". */
    Table named(String name);

    /** Returns where a row came from. A row that was built in memory has no origin. */
    Optional<RowOrigin> origin(int row);

    /** Returns what reading skipped, renamed or reinterpreted, as sentences to show to the user. */
    List<String> notices();

    /** Returns the files that it was read from: one, or several after {@link #append}. */
    List<FileDigest> files();

    /** Returns the SHA-256 of its file in lower-case hexadecimal, if it was read from exactly one. */
    Optional<String> sha256();

    /** Returns the account, period and balances of each statement in its files, in their order. */
    List<Balances> balances();

    /** Returns the opening balance of the earliest statement, if it has one and all are of one account and currency. */
    Optional<BigDecimal> openingBalance();

    /** Returns the closing balance of the latest statement, if it has one and all are of one account and currency. */
    Optional<BigDecimal> closingBalance();

    /** Returns the days from the start of its earliest statement to the end of its latest. */
    Optional<StatementPeriod> period();

    /** Returns these columns only, in this order. */
    Table select(String... columns);

    /** Returns the first rows, or all of them if there are fewer. */
    Table head(int rows);

    /** Returns the exact total of a NUMBER or FLOAT column. NULLs add nothing, and no rows total 0. */
    BigDecimal sum(String column);

    /** Adds a column whose cells the function computes, once for each row and in row order. */
    Table withColumn(String name, ColumnType type, Function<Row, ? extends @Nullable Object> function);

    /**
     * Adds a NUMBER column of credit minus debit. One NULL counts as 0; two give NULL. A negative debit is a refund.
     *
     * @throws TieoutException with INVALID_ARGUMENT if most debits, or most credits, are negative: such columns carry
     *     their signs already, and need {@link #withSum}
     */
    Table withCreditMinusDebit(String name, String credit, String debit);

    /** Adds a NUMBER column with the sum of two others that carry their signs. One NULL counts as 0; two give NULL. */
    Table withSum(String name, String first, String second);

    /**
     * Adds a TEXT column with the first match of a regular expression in another column: its first group if it has one,
     * else the whole match, and NULL where nothing matches. The syntax is RE2's, which runs in linear time and therefore
     * has no back-references and no look-around.
     *
     * @throws TieoutException with INVALID_ARGUMENT if the expression is not valid, or LIMIT_EXCEEDED if it is too large
     */
    Table withExtracted(String name, String column, String regularExpression);

    /** Collects the columns, then the rows. Not safe for several threads. */
    final class Builder {
        private final List<String> names = new ArrayList<>();
        private final List<ColumnBuilder> columns = new ArrayList<>();
        private final MemoryAccount memory =
                new MemoryAccount(RunOptions.defaults().memoryLimit());
        private int rows;

        private Builder() {}

        /** Adds a column. All columns come before the first row. */
        public Builder column(String name, ColumnType type) {
            Require.that(rows == 0, "Add every column before the first row.");
            names.add(name);
            columns.add(ColumnBuilder.of(type, 16));
            return this;
        }

        /**
         * Adds a row, with a value or null for each column. NUMBER takes BigDecimal and the whole-number classes, but no
         * double, which has already lost the exact amount. A refused row leaves the builder as it was.
         */
        public Builder row(@Nullable Object @Nullable ... values) {
            // Java passes row(null) as a null array.
            @Nullable Object[] cells = values == null ? new Object[1] : values.clone();
            if (cells.length != columns.size()) {
                throw Require.invalid("Row " + (rows + 1) + " has " + Wording.count(cells.length, "value")
                        + ", but the columns are " + String.join(", ", names) + ".");
            }
            for (int i = 0; i < cells.length; i++) {
                cells[i] = Values.forCell(cells[i], columns.get(i).type(), names.get(i), rows);
            }
            // A row that the memory limit cuts short would put every later one out of line.
            Require.that(
                    columns.isEmpty() || columns.get(0).size() == rows,
                    "The table is full: an earlier row was past the memory limit.");
            return memory.run(() -> {
                for (int i = 0; i < cells.length; i++) {
                    columns.get(i).add(cells[i]);
                }
                rows++;
                return this;
            });
        }

        /** Returns the rows so far as a table. */
        public Table build() {
            return memory.run(() -> Heap.guard(() -> new ColumnTable(
                    names, columns.stream().map(column -> column.snapshot(rows)).toList())));
        }

        @Override
        public String toString() {
            return "Table.Builder[" + String.join(", ", names) + "; " + Wording.count(rows, "row") + "]";
        }
    }
}
