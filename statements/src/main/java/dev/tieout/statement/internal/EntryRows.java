package dev.tieout.statement.internal;

import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.ColumnBuilder;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.spec.Lists;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects entries in the columns that every format shares. */
final class EntryRows {
    private record EntryColumn(String name, ColumnType type, Function<BankEntry, @Nullable Object> value) {}

    private static final List<EntryColumn> COLUMNS = List.of(
            new EntryColumn("Booked", ColumnType.DATE, entry -> entry.booked),
            new EntryColumn("ValueDate", ColumnType.DATE, entry -> entry.valueDate),
            new EntryColumn("Amount", ColumnType.NUMBER, entry -> entry.amount),
            new EntryColumn("Currency", ColumnType.TEXT, entry -> entry.currency),
            new EntryColumn(
                    "Reference", ColumnType.TEXT, entry -> EntryTexts.reference(entry.reference, entry.endToEndId)),
            new EntryColumn("Counterparty", ColumnType.TEXT, entry -> EntryTexts.joined(entry.counterparty)),
            new EntryColumn("Description", ColumnType.TEXT, entry -> EntryTexts.joined(entry.description)),
            new EntryColumn(
                    "CounterpartyAccount", ColumnType.TEXT, entry -> EntryTexts.joined(entry.counterpartyAccount)),
            new EntryColumn("EndToEndId", ColumnType.TEXT, entry -> EntryTexts.reference(entry.endToEndId)),
            new EntryColumn("BankReference", ColumnType.TEXT, entry -> EntryTexts.reference(entry.bankReference)),
            new EntryColumn("Batch", ColumnType.TEXT, entry -> entry.batch),
            new EntryColumn("Code", ColumnType.TEXT, entry -> EntryTexts.joined(entry.code)),
            new EntryColumn("Reversal", ColumnType.BOOLEAN, entry -> entry.reversal));

    private final ColumnBuilder accounts = ColumnBuilder.of(ColumnType.TEXT, 0);
    private final List<ColumnBuilder> cells =
            COLUMNS.stream().map(column -> ColumnBuilder.of(column.type, 0)).toList();
    private final IntList lines = new IntList();

    void add(@Nullable String account, BankEntry entry) {
        accounts.add(account);
        for (int i = 0; i < COLUMNS.size(); i++) {
            cells.get(i).add(COLUMNS.get(i).value.apply(entry));
        }
        lines.add(entry.line);
    }

    int size() {
        return lines.size();
    }

    int line(int row) {
        return lines.get(row);
    }

    /** Hands the cells to a table. No entry may be added afterwards. */
    ColumnTable table() {
        return new ColumnTable(
                Lists.plus(
                        List.of("Account"),
                        COLUMNS.stream().map(EntryColumn::name).toList()),
                Lists.plus(
                        List.of(accounts.build()),
                        cells.stream().map(ColumnBuilder::build).toList()));
    }
}
