package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.column.TextColumn;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.spec.Lists;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;

/** Two tables as a part's arrays, with their columns described in its header as source1 and source2. */
final class TableBlocks {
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

    private TableBlocks() {}

    /** Tells the listener how many columns are done, and of how many. */
    static void write(BlockWriter out, List<ColumnTable> tables, BiConsumer<Integer, Integer> listener)
            throws SQLException {
        List<Column> columns = Lists.plus(tables.get(0).columns(), tables.get(1).columns());
        for (int i = 0; i < columns.size(); i++) {
            writeColumn(out, columns.get(i));
            listener.accept(i + 1, columns.size());
        }
    }

    static List<ColumnTable> read(BlockReader in, Node header, BiConsumer<Integer, Integer> listener)
            throws SQLException {
        List<ColumnHeader> source1 = header.list("source1", ColumnHeader::read);
        List<ColumnHeader> source2 = header.list("source2", ColumnHeader::read);
        List<ColumnHeader> headers = Lists.plus(source1, source2);
        List<Column> columns = new ArrayList<>();
        for (ColumnHeader column : headers) {
            columns.add(readColumn(in, column));
            listener.accept(columns.size(), headers.size());
        }
        return List.of(
                table(source1, columns.subList(0, source1.size())),
                table(source2, columns.subList(source1.size(), columns.size())));
    }

    static List<JsonNode> headers(ColumnTable table) {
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
