package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.match.ColumnPair;
import dev.tieout.match.ColumnRoles;
import dev.tieout.match.Condition;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Pass.Mode;
import dev.tieout.match.Tolerance;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A match spec as a document. */
public final class SpecForm {
    private SpecForm() {}

    public static JsonNode write(MatchSpec spec) {
        return Json.object(
                "passes",
                spec.passes().stream().map(SpecForm::write).toList(),
                "amount",
                spec.roles().amount().map(SpecForm::write),
                "currency",
                spec.roles().currency().map(SpecForm::write),
                "date",
                spec.roles().date().map(SpecForm::write));
    }

    private static JsonNode write(ColumnPair columns) {
        return write(new Condition(columns.source1(), columns.source2(), Tolerance.exact()));
    }

    private static JsonNode write(Pass pass) {
        ObjectNode fields = Json.object(
                "name",
                pass.name(),
                "on",
                pass.conditions().stream().map(SpecForm::write).toList());
        fields.setAll(mode(pass));
        return fields.setAll(Json.object(
                "nullsMatch",
                pass.nullsMatch(),
                "zone",
                pass.zone().equals(ZoneOffset.UTC) ? null : pass.zone().getId()));
    }

    private static ObjectNode mode(Pass pass) {
        if (pass.mode() instanceof Mode.Pairs) {
            return Json.object();
        }
        if (pass.mode() instanceof Mode.UniquePairs) {
            return Json.object("uniqueOnly", true);
        }
        if (pass.mode() instanceof Mode.Sums sums) {
            return Json.object("sums", write(sums.amount()).setAll(Json.object("missingAsZero", sums.missingAsZero())));
        }
        if (pass.mode() instanceof Mode.Reversals) {
            return Json.object("reversals", write(pass.amount().orElseThrow()));
        }
        if (pass.mode() instanceof Mode.Groups groups) {
            return Json.object(
                    "groups", Json.object("source" + groups.source(), groups.column(), "amount", groups.amount()));
        }
        if (pass.mode() instanceof Mode.Subsets subsets) {
            return Json.object(
                    "subsets",
                    write(pass.amount().orElseThrow())
                            .put("mostRows", subsets.mostRows())
                            .put("budget", subsets.budget())
                            .setAll(Json.object("ignoreChance", !subsets.weighsChance())));
        }
        throw Json.noFormFor(pass.mode());
    }

    private static ObjectNode write(Condition condition) {
        ObjectNode columns = condition.source1().equals(condition.source2())
                ? Json.object().put("column", condition.source1())
                : Json.object().put("source1", condition.source1()).put("source2", condition.source2());
        return columns.<ObjectNode>setAll(Json.object("tolerance", ValueForm.writeTolerance(condition.tolerance())))
                .setAll(
                        switch (condition.relation()) {
                            case SAME -> Json.object();
                            case SOURCE1_NEGATED -> Json.object("negated", "source1");
                            case SOURCE2_NEGATED -> Json.object("negated", "source2");
                            case INSIDE_SOURCE1 -> Json.object("inside", "source1");
                            case INSIDE_SOURCE2 -> Json.object("inside", "source2");
                        });
    }

    public static MatchSpec read(Node node) {
        return node.building(() -> MatchSpec.of(node.only("passes", "amount", "currency", "date")
                        .get("passes")
                        .items(SpecForm::pass))
                .withRoles(new ColumnRoles(role(node, "amount"), role(node, "currency"), role(node, "date"))));
    }

    private static Optional<ColumnPair> role(Node spec, String name) {
        return spec.optional(name).map(node -> {
            if (node.json().isTextual()) {
                return new ColumnPair(node.text(), node.text());
            }
            Condition columns = columns(node.only("column", "source1", "source2"));
            return new ColumnPair(columns.source1(), columns.source2());
        });
    }

    private static Pass pass(Node node) {
        node.only("name", "on", "uniqueOnly", "sums", "subsets", "reversals", "groups", "nullsMatch", "zone");
        return node.building(() -> {
            List<Mode> modes = new ArrayList<>(node.flag("uniqueOnly") ? List.of(new Mode.UniquePairs()) : List.of());
            node.optional("sums")
                    .ifPresent(sums -> modes.add(new Mode.Sums(
                            columns(sums.only("column", "source1", "source2", "tolerance", "negated", "missingAsZero")),
                            sums.flag("missingAsZero"))));
            node.optional("reversals")
                    .map(reversals -> columns(reversals.only("column", "source1", "source2")))
                    .ifPresent(amount -> modes.add(new Mode.Reversals(amount.source1(), amount.source2())));
            node.optional("groups").ifPresent(groups -> modes.add(groups(groups)));
            node.optional("subsets").ifPresent(subsets -> modes.add(subsets(subsets)));
            node.require(modes.size() <= 1, "one of uniqueOnly, sums, subsets, reversals and groups at most");
            return new Pass(
                    node.text("name"),
                    node.get("on").items(SpecForm::condition),
                    modes.isEmpty() ? new Mode.Pairs() : modes.get(0),
                    node.flag("nullsMatch"),
                    node.optional("zone").map(zone -> ZoneId.of(zone.text())).orElse(ZoneOffset.UTC));
        });
    }

    private static Mode subsets(Node node) {
        Condition amount = columns(node.only(
                "column", "source1", "source2", "tolerance", "negated", "mostRows", "budget", "ignoreChance"));
        return new Mode.Subsets(
                amount,
                node.get("mostRows").integer(),
                node.optional("budget").map(Node::whole).orElse(Mode.Subsets.DEFAULT_BUDGET),
                !node.flag("ignoreChance"));
    }

    private static Mode groups(Node node) {
        String source = node.only("source1", "source2", "amount").oneOf("source1", "source2");
        return new Mode.Groups(source.equals("source1") ? 1 : 2, node.text(source), node.text("amount"));
    }

    private static Condition condition(Node node) {
        return columns(node.only("column", "source1", "source2", "tolerance", "negated", "inside"));
    }

    private static Condition columns(Node node) {
        return new Condition(
                node.text(node.oneOf("column", "source1")),
                node.text(node.oneOf("column", "source2")),
                ValueForm.toleranceOf(node),
                relation(node));
    }

    private static Condition.Relation relation(Node node) {
        if (node.optional("negated").isEmpty() && node.optional("inside").isEmpty()) {
            return Condition.Relation.SAME;
        }
        String field = node.oneOf("negated", "inside");
        Node source = node.get(field);
        source.require(List.of("source1", "source2").contains(source.text()), "source1 or source2");
        boolean isFirst = source.text().equals("source1");
        if (field.equals("negated")) {
            return isFirst ? Condition.Relation.SOURCE1_NEGATED : Condition.Relation.SOURCE2_NEGATED;
        }
        return isFirst ? Condition.Relation.INSIDE_SOURCE1 : Condition.Relation.INSIDE_SOURCE2;
    }
}
