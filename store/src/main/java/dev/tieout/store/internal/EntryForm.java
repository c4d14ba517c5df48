package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.HistoryEntry;
import java.util.List;
import java.util.OptionalLong;

/** A history entry as a document, less its number and its rows' IDs, which are stored beside it. */
final class EntryForm {
    private static final Words<HistoryEntry.Action> ACTION =
            new Words<>(HistoryEntry.Action.values(), constant -> switch (constant) {
                case RUN -> "run";
                case MATCH -> "match";
                case UNDO -> "undo";
                case MARK -> "mark";
                case RULE -> "rule";
                case RESTORE -> "restore";
                case REFRESH -> "refresh";
                case LAPSE -> "lapse";
            });

    private EntryForm() {}

    /** Writes it with the Match Id, or 0, that it has in the store. */
    static JsonNode write(HistoryEntry entry, int matchId) {
        return Json.whole(
                "at", entry.at().toString(),
                "who", entry.who(),
                "action", ACTION.write(entry.action()),
                "rule", entry.rule(),
                "status", entry.status().map(Words.STATUS::write),
                "subStatus", entry.subStatus().map(Words.SUB_STATUS::write),
                "matchId", matchId,
                "note", entry.note(),
                "detail", entry.detail());
    }

    static HistoryEntry read(Node node, int number, List<Long> rowIds) {
        node.only("at", "who", "action", "rule", "status", "subStatus", "matchId", "note", "detail");
        int matchId = node.get("matchId").integer();
        return new HistoryEntry(
                number,
                node.get("at").instant(),
                node.text("who"),
                ACTION.read(node.get("action")),
                node.text("rule"),
                rowIds,
                node.present("status").map(Words.STATUS::read),
                node.present("subStatus").map(Words.SUB_STATUS::read),
                matchId == 0 ? OptionalLong.empty() : OptionalLong.of(matchId),
                node.text("note"),
                node.text("detail"));
    }
}
