package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.internal.Inputs;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.reconcile.internal.RowIds;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.spec.Lists;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The part of a stored reconciliation that only a refresh changes: its two tables, and their rows' IDs. */
final class RowsPart {
    private static final String NAME = "rows";

    private record ColumnHeader(String name, ColumnType type, int rows, int scale, int words) {
        static ColumnHeader read(Node node) {
            node.only("name", "type", "rows", "scale", "words");
            return new ColumnHeader(
                    node.text("name"),
                    Words.COLUMN_TYPE.read(node.get("type")),
                    node.get("rows").integer(),
                    node.get("scale").integer(),
                    node.get("words").integer());
        }

        JsonNode write() {
            return Json.whole(
                    "name", name, "type", Words.COLUMN_TYPE.write(type), "rows", rows, "scale", scale, "words", words);
        }
    }

    final Inputs inputs;
    final RowIds ids;
    final List<String> exhaustedKeys;

    RowsPart(Sql sql, String reconciliation) throws SQLException {
        try (BlockReader in = new BlockReader(sql, reconciliation, NAME)) {
            Node header =
                    in.header().only("details", "exhaustedKeys", "source1", "source2", "firstRun", "lastId", "hasIds");
            List<ColumnHeader> source1 = header.list("source1", ColumnHeader::read);
            List<ColumnHeader> source2 = header.list("source2", ColumnHeader::read);
            LocalDate firstRun = header.get("firstRun").date();
            List<ColumnHeader> headers = Lists.plus(source1, source2);
            List<Column> columns = new ArrayList<>();
            for (ColumnHeader column : headers) {
                columns.add(readColumn(in, column));
                sql.job().progress("Loading", columns.size(), headers.size());
            }
            inputs = new Inputs(
                    table(source1, columns.subList(0, source1.size())),
                    table(source2, columns.subList(source1.size(), columns.size())),
                    RunDetailsForm.read(header.get("details")));
            ids = header.flag("hasIds")
                    ? new RowIds(in.ints(), header.get("lastId").integer(), firstRun, in.ints())
                    : new RowIds(inputs.rowCount(), firstRun);
            exhaustedKeys = header.list("exhaustedKeys", Node::text);
        }
    }

    static void write(Sql sql, String reconciliation, ReconciliationState state) throws SQLException {
        BlockWriter out = new BlockWriter(sql, reconciliation, NAME);
        Inputs inputs = state.inputs();
        RowIds ids = state.ids();
        out.header(Json.whole(
                "details", RunDetailsForm.write(inputs.details()),
                "exhaustedKeys", state.exhaustedKeys(),
                "source1", headers(inputs.left()),
                "source2", headers(inputs.right()),
                "firstRun", ids.firstRun().toString(),
                "lastId", ids.lastId(),
                "hasIds", !ids.isInitial()));
        List<Column> columns =
                Lists.plus(inputs.left().columns(), inputs.right().columns());
        for (int i = 0; i < columns.size(); i++) {
            writeColumn(out, columns.get(i));
            sql.job().progress("Saving", i + 1, columns.size());
        }
        if (!ids.isInitial()) {
            out.numbers(inputs.rowCount(), ids::id);
            out.numbers(inputs.rowCount(), ids::daysAfterFirstRun);
        }
    }

    private static List<JsonNode> headers(ColumnTable table) {
        return table.columnNames().stream()
                .map(name -> table.column(name) instanceof WordColumn words
                        ? new ColumnHeader(name, words.type(), words.size(), words.scale(), words.words().length)
                        : new ColumnHeader(name, ColumnType.TEXT, table.rowCount(), 0, 0))
                .map(ColumnHeader::write)
                .toList();
    }

    private static void writeColumn(BlockWriter out, Column column) throws SQLException {
        byte[] nulls = column.nulls().toByteArray();
        out.bytes(nulls, nulls.length);
        if (column instanceof TextColumn texts) {
            out.numbers(texts.size() + 1, row -> row == 0 ? 0 : texts.length(row - 1));
            out.bytes(texts.bytes(), texts.start(texts.size()));
        } else {
            for (long[] word : ((WordColumn) column).words()) {
                out.numbers(column.size(), row -> word[row]);
            }
        }
    }

    private static Column readColumn(BlockReader in, ColumnHeader header) throws SQLException {
        BitSet nulls = BitSet.valueOf(in.bytes(0));
        if (header.type == ColumnType.TEXT) {
            int[] offsets = in.ints();
            for (int row = 1; row < offsets.length; row++) {
                offsets[row] += offsets[row - 1];
            }
            return new TextColumn(in.bytes(TextColumn.PADDING), offsets, header.rows, nulls);
        }
        long[][] words = new long[header.words][];
        for (int word = 0; word < words.length; word++) {
            words[word] = in.longs();
        }
        return new WordColumn(header.type, header.scale, words, header.rows, nulls);
    }

    private static ColumnTable table(List<ColumnHeader> headers, List<Column> columns) {
        return new ColumnTable(headers.stream().map(ColumnHeader::name).toList(), columns);
    }
}
