package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.internal.CallerContext;
import dev.tieout.reconcile.internal.Decision;
import dev.tieout.reconcile.internal.History;
import dev.tieout.reconcile.internal.IdList;
import dev.tieout.reconcile.internal.IntMap;
import dev.tieout.reconcile.internal.Mark;
import dev.tieout.reconcile.internal.ReconciliationState;
import dev.tieout.reconcile.internal.RowStates;
import dev.tieout.reconcile.internal.StateArrays;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every row's status and last decision, as of one entry of the history. Later decisions are replayed over it. */
final class StatusPart {
    private static final String NAME = "statuses";
    private static final Words<Mark.Origin> ORIGIN = new Words<>(Mark.Origin.values(), constant -> switch (constant) {
        case ENGINE -> "engine";
        case RULE -> "rule";
        case PERSON -> "person";
    });

    /** The rows whose last decision is alike. */
    private record DecidedRows(int entry, boolean lapsed, List<Integer> rejected, List<Integer> rows) {
        static DecidedRows read(Node node) {
            node.only("entry", "lapsed", "rejected", "rows");
            return new DecidedRows(
                    node.get("entry").integer(),
                    node.flag("lapsed"),
                    node.list("rejected", Node::integer),
                    node.list("rows", Node::integer));
        }

        JsonNode write() {
            return Json.whole("entry", entry, "lapsed", lapsed, "rejected", rejected, "rows", rows);
        }
    }

    private StatusPart() {}

    static void write(Sql sql, String reconciliation, ReconciliationState state) throws SQLException {
        Map<List<Object>, DecidedRows> decisions = new LinkedHashMap<>();
        // The rows of one match share their list, and comparing the lists themselves would take quadratic time.
        IdentityHashMap<List<Long>, Integer> rejectedLists = new IdentityHashMap<>();
        state.decisions().forEach((row, decision) -> {
            int entry = decision.entry().number();
            List<Object> likeness = List.of(
                    entry,
                    decision.lapsed(),
                    rejectedLists.computeIfAbsent(decision.rejected(), list -> rejectedLists.size()));
            decisions
                    .computeIfAbsent(
                            likeness,
                            key -> new DecidedRows(
                                    entry,
                                    decision.lapsed(),
                                    decision.rejected().stream()
                                            .map(Long::intValue)
                                            .toList(),
                                    new ArrayList<>()))
                    .rows
                    .add(row);
        });
        StateArrays flat = state.states().flat();
        BlockWriter out = new BlockWriter(sql, reconciliation, NAME);
        out.header(Json.whole(
                "lastMatchId", state.states().lastMatchId(),
                "marks", flat.marks().stream().map(StatusPart::writeMark).toList(),
                "decisions", decisions.values().stream().map(DecidedRows::write).toList()));
        out.numbers(flat.rowCount(), flat::matchId);
        out.numbers(flat.rowCount(), flat::markIndex);
    }

    private static JsonNode writeMark(Mark mark) {
        return Json.whole(
                "status", Words.STATUS.write(mark.status()),
                "subStatus", Optional.ofNullable(mark.subStatus()).map(Words.SUB_STATUS::write),
                "origin", ORIGIN.write(mark.origin()),
                "name", mark.name(),
                "entry", mark.entry());
    }

    private static Mark readMark(Node node) {
        node.only("status", "subStatus", "origin", "name", "entry");
        return new Mark(
                Words.STATUS.read(node.get("status")),
                node.present("subStatus").map(Words.SUB_STATUS::read).orElse(null),
                ORIGIN.read(node.get("origin")),
                node.text("name"),
                node.get("entry").integer());
    }

    /** Puts a reconciliation together from its rows, this part, and the history up to this part. */
    static ReconciliationState read(
            Sql sql, String reconciliation, RowsPart rows, History history, List<HistoryEntry> entries)
            throws SQLException {
        try (BlockReader in = new BlockReader(sql, reconciliation, NAME)) {
            Node header = in.header().only("lastMatchId", "marks", "decisions");
            IntMap<Decision> decisions = IntMap.empty();
            for (DecidedRows decided : header.list("decisions", DecidedRows::read)) {
                Decision decision = new Decision(
                        entries.get(decided.entry - 1),
                        new IdList(decided.rejected.stream().mapToInt(id -> id).toArray()),
                        decided.lapsed);
                for (int row : decided.rows) {
                    decisions = decisions.with(row, decision);
                }
            }
            RowStates states = new RowStates(
                    new StateArrays(in.ints(), in.ints(), header.list("marks", StatusPart::readMark)),
                    rows.inputs.leftCount(),
                    header.get("lastMatchId").integer(),
                    sql.job());
            return new ReconciliationState(
                    rows.inputs,
                    rows.ids,
                    rows.exhaustedKeys,
                    states,
                    decisions,
                    history,
                    CallerContext.of(sql.job().options()));
        }
    }
}
