package dev.tieout.statement.internal;

import static java.util.Objects.requireNonNull;

import dev.tieout.file.FileContent;
import dev.tieout.file.FileInput;
import dev.tieout.file.TableFormat;
import dev.tieout.table.Balances;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads one file, and remembers where each of its statements ends in the table. */
public final class StatementSplitter implements TableFormat {
    private @Nullable FileStatements statements;

    /** Any file is taken, so that the refusal of another kind says what was expected. */
    @Override
    public boolean recognises(FileInput file) {
        return true;
    }

    @Override
    public FileContent read(FileInput file) throws IOException {
        statements = StatementFormat.statements(file);
        return statements.content();
    }

    /** Makes something of the booked and the pending rows of each statement in the table that was read. */
    public <T> List<T> split(Table table, BiFunction<Table, Table, T> statement) {
        FileStatements read = requireNonNull(statements);
        ColumnTable booked = ColumnTable.of(table);
        String name = table.name().orElseThrow();
        ColumnTable pending = read.pending()
                .table()
                .withOrigins(new RowOrigin(RowOrigin.Kind.FILE, name, null, 0), read.pending()::line);
        List<T> all = new ArrayList<>();
        FileStatements.End from = new FileStatements.End(0, 0);
        for (FileStatements.End to : read.ends()) {
            List<Balances> own = List.of(table.balances().get(all.size()));
            all.add(statement.apply(
                    part(booked, from.booked(), to.booked()).withFacts(name, table.notices(), table.files(), own),
                    part(pending, from.pending(), to.pending()).withFacts(name, List.of(), table.files(), List.of())));
            from = to;
        }
        return List.copyOf(all);
    }

    private static ColumnTable part(ColumnTable table, int from, int to) {
        return to - from == table.rowCount() ? table : table.take(Rows.range(from, to));
    }
}
