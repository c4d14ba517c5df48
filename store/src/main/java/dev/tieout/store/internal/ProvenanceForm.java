package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.table.Balances;
import dev.tieout.table.FileDigest;
import dev.tieout.table.RowOrigin;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a stored table came from: its name, notices, files and balances in a header, and its rows' origins in an array. */
final class ProvenanceForm {
    private ProvenanceForm() {}

    static JsonNode write(Table table) {
        return Json.object(
                "name", table.name().orElse(null),
                "notices", table.notices(),
                "files",
                        table.files().stream()
                                .map(file -> Json.whole("name", file.name(), "sha256", file.sha256()))
                                .toList(),
                "balances", table.balances().stream().map(ProvenanceForm::write).toList(),
                "places",
                        ColumnTable.of(table).originPlaces().stream()
                                .map(ProvenanceForm::write)
                                .toList());
    }

    private static JsonNode write(Balances balances) {
        StatementPeriod period = balances.period();
        return Json.object(
                "account", balances.account(),
                "currency", balances.currency(),
                "opening",
                        balances.opening() == null ? null : balances.opening().toPlainString(),
                "closing",
                        balances.closing() == null ? null : balances.closing().toPlainString(),
                "first", period == null ? null : period.first().toString(),
                "last", period == null ? null : period.last().toString());
    }

    private static JsonNode write(RowOrigin place) {
        return Json.whole(
                place.kind() == RowOrigin.Kind.FILE ? "file" : "source", place.name(), "sheet", place.sheet());
    }

    /** Each code is written as its distance from the one before, which is mostly 1 and takes a byte. */
    static void writeOrigins(BlockWriter out, ColumnTable table) throws SQLException {
        if (!table.originPlaces().isEmpty()) {
            out.numbers(table.rowCount(), row -> table.originCode(row) - (row == 0 ? 0 : table.originCode(row - 1)));
        }
    }

    static ColumnTable read(BlockReader in, Node node, ColumnTable table) throws SQLException {
        node.only("name", "notices", "files", "balances", "places");
        List<RowOrigin> places = node.list("places", ProvenanceForm::place);
        long[] codes = places.isEmpty() ? new long[0] : in.longs();
        for (int row = 1; row < codes.length; row++) {
            codes[row] += codes[row - 1];
        }
        return table.withOriginCodes(places, row -> codes[row])
                .withFacts(
                        text(node, "name"),
                        node.list("notices", Node::text),
                        node.list("files", file -> new FileDigest(file.text("name"), file.text("sha256"))),
                        node.list("balances", ProvenanceForm::balances));
    }

    private static RowOrigin place(Node node) {
        String kind = node.only("file", "source", "sheet").oneOf("file", "source");
        return new RowOrigin(
                kind.equals("file") ? RowOrigin.Kind.FILE : RowOrigin.Kind.SOURCE,
                node.text(kind),
                text(node, "sheet"),
                0);
    }

    private static Balances balances(Node node) {
        node.only("account", "currency", "opening", "closing", "first", "last");
        return new Balances(
                text(node, "account"),
                text(node, "currency"),
                amount(node, "opening"),
                amount(node, "closing"),
                node.present("first")
                        .map(first -> new StatementPeriod(
                                first.date(), node.get("last").date()))
                        .orElse(null));
    }

    private static @Nullable BigDecimal amount(Node node, String field) {
        return node.present(field)
                .map(amount -> amount.building(() -> new BigDecimal(amount.text())))
                .orElse(null);
    }

    private static @Nullable String text(Node node, String field) {
        return node.present(field).map(Node::text).orElse(null);
    }
}
