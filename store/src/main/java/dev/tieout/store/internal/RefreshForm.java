package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.RefreshReport.BrokenMatch;
import dev.tieout.reconcile.RefreshReport.Cause;
import dev.tieout.reconcile.RefreshReport.Lapse;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.rows.Rows;
import dev.tieout.table.internal.spec.Lists;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A refresh's report: a few fields in its entry and, unless it found nothing, a part of its own for the lists and rows. */
final class RefreshForm {
    private static final Words<Cause> CAUSE = new Words<>(Cause.values(), constant -> switch (constant) {
        case ROW_GONE -> "row_gone";
        case ROW_CHANGED -> "row_changed";
        case FEWER_COPIES -> "fewer_copies";
        case NOW_MATCHED -> "now_matched";
    });

    private RefreshForm() {}

    static JsonNode write(RefreshReport report) {
        return Json.object("repeatedKeys", report.repeatedKeys(), "hasPart", hasPart(report));
    }

    private static boolean hasPart(RefreshReport report) {
        return Stream.of(
                        report.added(),
                        report.changed(),
                        report.removed(),
                        report.returned(),
                        report.lapsed(),
                        report.brokenMatches())
                .anyMatch(list -> !list.isEmpty());
    }

    static void writePart(Sql sql, String reconciliation, int entry, RefreshReport report) throws SQLException {
        if (!hasPart(report)) {
            return;
        }
        BlockWriter out = new BlockWriter(sql, reconciliation, part(entry));
        List<ColumnTable> former =
                List.of(ColumnTable.of(report.formerSource1()), ColumnTable.of(report.formerSource2()));
        out.header(Json.whole(
                "lapsed",
                        report.lapsed().stream()
                                .map(lapse -> Json.object(
                                        "entry", lapse.decision().number(), "cause", CAUSE.write(lapse.cause())))
                                .toList(),
                "source1", TableBlocks.headers(former.get(0)),
                "source2", TableBlocks.headers(former.get(1))));
        List<BrokenMatch> broken = report.brokenMatches();
        writeLists(
                out,
                List.of(
                        report.added(),
                        report.changed(),
                        report.removed(),
                        report.returned(),
                        broken.stream().map(BrokenMatch::matchId).toList()));
        writeLists(out, report.lapsed().stream().map(Lapse::rowIds).toList());
        writeLists(out, broken.stream().map(BrokenMatch::rowIds).toList());
        TableBlocks.write(out, former, (done, all) -> {});
    }

    static RefreshReport read(Node node, Sql sql, String reconciliation, int entry, IntFunction<HistoryEntry> earlier)
            throws SQLException {
        List<String> repeatedKeys = node.only("repeatedKeys", "hasPart").list("repeatedKeys", Node::text);
        if (!node.flag("hasPart")) {
            Table none = Table.builder()
                    .column("ID", ColumnType.NUMBER)
                    .column("FIRST_SEEN", ColumnType.DATE)
                    .build();
            return new RefreshReport(
                    List.of(), List.of(), List.of(), repeatedKeys, List.of(), List.of(), List.of(), none, none);
        }
        try (BlockReader in = new BlockReader(sql, reconciliation, part(entry))) {
            Node header = in.header().only("lapsed", "source1", "source2");
            List<List<Long>> ids = readLists(in);
            Iterator<List<Long>> lapsedRows = readLists(in).iterator();
            List<List<Long>> brokenRows = readLists(in);
            List<ColumnTable> former = TableBlocks.read(in, header, (done, all) -> {});
            return new RefreshReport(
                    ids.get(0),
                    ids.get(1),
                    ids.get(2),
                    repeatedKeys,
                    header.list(
                            "lapsed",
                            lapse -> new Lapse(
                                    earlier.apply(lapse.only("entry", "cause")
                                            .get("entry")
                                            .integer()),
                                    lapsedRows.next(),
                                    CAUSE.read(lapse.get("cause")))),
                    ids.get(3),
                    Lists.lazy(
                            brokenRows.size(), i -> new BrokenMatch(ids.get(4).get(i), brokenRows.get(i))),
                    former.get(0),
                    former.get(1));
        }
    }

    private static String part(int entry) {
        return "refresh " + entry;
    }

    /** Writes each list's length, and then all their values. */
    private static void writeLists(BlockWriter out, List<List<Long>> lists) throws SQLException {
        int[] values = lists.stream()
                .flatMapToInt(list -> Arrays.stream(Rows.ofIds(list)))
                .toArray();
        out.numbers(lists.size(), i -> lists.get(i).size());
        out.numbers(values.length, i -> values[i]);
    }

    private static List<List<Long>> readLists(BlockReader in) throws SQLException {
        int[] ends = in.ints();
        int[] values = in.ints();
        Arrays.parallelPrefix(ends, Integer::sum);
        return Lists.lazy(ends.length, i -> Rows.asIds(Arrays.copyOfRange(values, i == 0 ? 0 : ends[i - 1], ends[i])));
    }
}
