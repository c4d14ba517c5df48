package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.Effects;
import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.RefreshReport;
import dev.tieout.reconcile.Remainder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;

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

                case ADJUST -> "adjust";
                case COMMENT -> "comment";
                case ASSIGN -> "assign";
                case REJECT -> "reject";
                case REMATCH -> "rematch";
                case FORGET_RULE -> "forget_rule";
            });

    private EntryForm() {}

    /** Writes it with the Match Ids that the store has for the writer's. A refresh's broken matches are in its report. */
    static JsonNode write(HistoryEntry entry, LongUnaryOperator storedMatchId) {
        Effects effects = entry.effects();
        long matchId = entry.matchId().isEmpty()
                ? 0
                : storedMatchId.applyAsLong(entry.matchId().getAsLong());
        return Json.whole(
                        "at", entry.at().toString(),
                        "who", entry.who(),
                        "action", ACTION.write(entry.action()),
                        "rule", entry.rule(),
                        "status", entry.status().map(Words.STATUS::write),
                        "subStatus", entry.subStatus().map(Words.SUB_STATUS::write),
                        "matchId", matchId,
                        "note", entry.note(),
                        "detail", entry.detail())
                .setAll(Json.object(
                        "reopened",
                        effects.reopened().isEmpty() ? null : effects.reopened().size(),
                        "broken",
                        effects.refreshReport().isPresent()
                                ? List.of()
                                : effects.brokenMatches().stream()
                                        .map(storedMatchId::applyAsLong)
                                        .toList(),
                        "reduced",
                        effects.reducedMatches(),
                        "adjustment",
                        effects.adjustment().map(Words.ADJUSTMENT::write),
                        "differences",
                        effects.differences().entrySet().stream()
                                .map(part -> Json.whole(
                                        "currency",
                                        part.getKey(),
                                        "amount",
                                        part.getValue().toPlainString()))
                                .toList(),
                        "refresh",
                        effects.refreshReport().map(RefreshForm::write),
                        "idle",
                        effects.isIdle(),
                        "assignee",
                        effects.assignee(),
                        "remainders",
                        write(effects.remainders()),
                        "rejoined",
                        write(effects.rejoined())));
    }

    private static List<? extends JsonNode> write(List<Remainder> remainders) {
        return remainders.stream()
                .map(left -> Json.whole(
                        "id",
                        left.id(),
                        "parent",
                        left.parentId(),
                        "column",
                        left.column(),
                        "amount",
                        left.amount().toPlainString()))
                .toList();
    }

    private static Remainder remainder(Node node) {
        node.only("id", "parent", "column", "amount");
        return new Remainder(
                node.get("id").whole(),
                node.get("parent").whole(),
                node.text("column"),
                new BigDecimal(node.text("amount")));
    }

    static HistoryEntry read(Node node, int number, List<Long> rowIds, Optional<RefreshReport> report) {
        node.only(
                "at",
                "who",
                "action",
                "rule",
                "status",
                "subStatus",
                "matchId",
                "note",
                "detail",
                "reopened",
                "broken",
                "reduced",
                "adjustment",
                "differences",
                "refresh",
                "idle",
                "assignee",
                "remainders",
                "rejoined");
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
                node.text("detail"),
                new Effects(
                        rowIds.subList(
                                rowIds.size()
                                        - node.present("reopened")
                                                .map(Node::integer)
                                                .orElse(0),
                                rowIds.size()),
                        report.map(found -> found.brokenMatches().stream()
                                        .map(RefreshReport.BrokenMatch::matchId)
                                        .toList())
                                .orElseGet(() -> node.list("broken", Node::whole)),
                        node.list("reduced", Node::whole),
                        node.present("adjustment").map(Words.ADJUSTMENT::read),
                        node.list("differences", part -> part.only("currency", "amount")).stream()
                                .collect(Collectors.toMap(
                                        part -> part.text("currency"), part -> new BigDecimal(part.text("amount")))),
                        report,
                        node.flag("idle"),
                        node.text("assignee"),
                        node.list("remainders", EntryForm::remainder),
                        node.list("rejoined", EntryForm::remainder)));
    }
}
