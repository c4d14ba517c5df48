package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.reconcile.internal.Snapshot.Origin;
import dev.tieout.table.internal.spec.Lists;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every row's status and last decision, as of one entry of the history. Later decisions are replayed over it. */
final class StatusPart {
    private static final String NAME = "statuses";
    private static final Words<Origin> ORIGIN = new Words<>(Origin.values(), constant -> switch (constant) {
        case ENGINE -> "engine";
        case RULE -> "rule";
        case PERSON -> "person";
    });

    private StatusPart() {}

    static void write(Sql sql, String reconciliation, Snapshot.Statuses statuses) throws SQLException {
        BlockWriter out = new BlockWriter(sql, reconciliation, NAME);
        // Each definition stands once, however often its rule has run.
        List<Rule> definitions = Stream.concat(
                        statuses.rules().stream(),
                        statuses.given().stream()
                                .map(Snapshot.StatusGiven::rule)
                                .filter(Objects::nonNull))
                .distinct()
                .toList();
        out.header(Json.whole(
                "lastMatchId", statuses.lastMatchId(),
                "definitions", definitions.stream().map(RuleForm::write).toList(),
                "rules", statuses.rules().stream().map(definitions::indexOf).toList(),
                "marks",
                        statuses.given().stream()
                                .map(given -> write(given, definitions))
                                .toList(),
                "decisions",
                        statuses.decided().stream()
                                .map(alike -> Json.whole(
                                        "entry",
                                        alike.entry(),
                                        "lapsedAt",
                                        alike.lapsedAt(),
                                        "rejected",
                                        alike.rejected(),
                                        "ids",
                                        alike.ids()))
                                .toList()));
        out.numbers(statuses.matchIds().length, row -> statuses.matchIds()[row]);
        out.numbers(statuses.givenOfRow().length, row -> statuses.givenOfRow()[row]);
    }

    private static JsonNode write(Snapshot.StatusGiven given, List<Rule> definitions) {
        return Json.whole(
                "status", Words.STATUS.write(given.status()),
                "subStatus", Optional.ofNullable(given.subStatus()).map(Words.SUB_STATUS::write),
                "origin", ORIGIN.write(given.origin()),
                "name", given.name(),
                "entry", given.entry(),
                "definition", Optional.ofNullable(given.rule()).map(definitions::indexOf));
    }

    static Snapshot.Statuses read(Sql sql, String reconciliation, Snapshot.SourceRows rows) throws SQLException {
        try (BlockReader in = new BlockReader(sql, reconciliation, NAME)) {
            Node header = in.header().only("lastMatchId", "definitions", "rules", "marks", "decisions");
            List<Rule> definitions = header.list("definitions", RuleForm::rule);
            return new Snapshot.Statuses(
                    header.get("lastMatchId").integer(),
                    in.ints(),
                    in.ints(),
                    header.list("marks", node -> given(node, definitions)),
                    header.list("decisions", node -> decided(node, rows.ids())),
                    header.list("rules", place -> definitions.get(place.integer())));
        }
    }

    private static Snapshot.StatusGiven given(Node node, List<Rule> definitions) {
        node.only("status", "subStatus", "origin", "name", "entry", "definition");
        return new Snapshot.StatusGiven(
                Words.STATUS.read(node.get("status")),
                node.present("subStatus").map(Words.SUB_STATUS::read).orElse(null),
                ORIGIN.read(node.get("origin")),
                node.text("name"),
                node.get("entry").integer(),
                node.present("definition")
                        .map(place -> definitions.get(place.integer()))
                        .orElse(null));
    }

    /** Format 1 names rows by their place, and does not say when a decision lapsed. */
    private static Snapshot.Decided decided(Node node, int @Nullable [] idOfRow) {
        node.only("entry", "lapsedAt", "rejected", "ids", "lapsed", "rows");
        return new Snapshot.Decided(
                node.get("entry").integer(),
                node.present("lapsedAt").map(Node::integer).orElse(node.flag("lapsed") ? -1 : 0),
                node.list("rejected", Node::whole),
                Lists.plus(
                        node.list("ids", Node::whole),
                        node.list("rows", row -> idOfRow == null ? row.whole() + 1 : idOfRow[row.integer()])));
    }
}
