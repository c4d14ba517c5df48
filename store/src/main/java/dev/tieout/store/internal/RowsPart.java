package dev.tieout.store.internal;

import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.table.internal.column.ColumnTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The part of a stored reconciliation that only a refresh changes: its two tables, and their rows' IDs. */
final class RowsPart {
    private static final String NAME = "rows";

    private RowsPart() {}

    static Snapshot.SourceRows read(Sql sql, String reconciliation) throws SQLException {
        try (BlockReader in = new BlockReader(sql, reconciliation, NAME)) {
            Node header = in.header()
                    .only(
                            "details",
                            "exhaustedKeys",
                            "source1",
                            "source2",
                            "firstRun",
                            "lastId",
                            "hasIds",
                            "provenance");
            List<ColumnTable> tables =
                    TableBlocks.read(in, header, (done, all) -> sql.job().progress("Loading", done, all));
            boolean hasIds = header.flag("hasIds");
            int[] ids = hasIds ? in.ints() : null;
            int[] days = hasIds ? in.ints() : null;
            List<Node> provenance = header.list("provenance", node -> node);
            return new Snapshot.SourceRows(
                    provenance.isEmpty() ? tables.get(0) : ProvenanceForm.read(in, provenance.get(0), tables.get(0)),
                    provenance.isEmpty() ? tables.get(1) : ProvenanceForm.read(in, provenance.get(1), tables.get(1)),
                    RunDetailsForm.read(header.get("details")),
                    header.list("exhaustedKeys", Node::text),
                    header.get("firstRun").date(),
                    header.get("lastId").integer(),
                    ids,
                    days);
        }
    }

    static void write(Sql sql, String reconciliation, Snapshot.SourceRows rows) throws SQLException {
        BlockWriter out = new BlockWriter(sql, reconciliation, NAME);
        out.header(Json.whole(
                "details",
                RunDetailsForm.write(rows.details()),
                "exhaustedKeys",
                rows.exhaustedKeys(),
                "source1",
                TableBlocks.headers(rows.source1()),
                "source2",
                TableBlocks.headers(rows.source2()),
                "firstRun",
                rows.firstRun().toString(),
                "lastId",
                rows.lastId(),
                "provenance",
                List.of(ProvenanceForm.write(rows.source1()), ProvenanceForm.write(rows.source2())),
                "hasIds",
                rows.ids() != null));
        TableBlocks.write(
                out,
                List.of(rows.source1(), rows.source2()),
                (done, all) -> sql.job().progress("Saving", done, all));
        for (int[] values : Stream.of(rows.ids(), rows.daysAfterFirstRun())
                .filter(Objects::nonNull)
                .toList()) {
            out.numbers(values.length, row -> values[row]);
        }
        ProvenanceForm.writeOrigins(out, rows.source1());
        ProvenanceForm.writeOrigins(out, rows.source2());
    }
}
