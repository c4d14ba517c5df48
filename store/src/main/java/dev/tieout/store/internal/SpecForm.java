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
            return Json.object("sums", write(sums.amount()));
        }
        if (pass.mode() instanceof Mode.Subsets subsets) {
            return Json.object(
                    "subsets",
                    write(pass.amount().orElseThrow())
                            .put("mostRows", subsets.mostRows())
                            .put("budget", subsets.budget()));
        }
        throw Json.noFormFor(pass.mode());
    }

    private static ObjectNode write(Condition condition) {
        ObjectNode columns = condition.source1().equals(condition.source2())
                ? Json.object().put("column", condition.source1())
                : Json.object().put("source1", condition.source1()).put("source2", condition.source2());
        return columns.setAll(Json.object("tolerance", ValueForm.writeTolerance(condition.tolerance())));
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
        node.only("name", "on", "uniqueOnly", "sums", "subsets", "nullsMatch", "zone");
        return node.building(() -> {
            List<Mode> modes = new ArrayList<>(node.flag("uniqueOnly") ? List.of(new Mode.UniquePairs()) : List.of());
            node.optional("sums").ifPresent(sums -> modes.add(new Mode.Sums(condition(sums))));
            node.optional("subsets").ifPresent(subsets -> modes.add(subsets(subsets)));
            node.require(modes.size() <= 1, "one of uniqueOnly, sums and subsets at most");
            return new Pass(
                    node.text("name"),
                    node.get("on").items(SpecForm::condition),
                    modes.isEmpty() ? new Mode.Pairs() : modes.get(0),
                    node.flag("nullsMatch"),
                    node.optional("zone").map(zone -> ZoneId.of(zone.text())).orElse(ZoneOffset.UTC));
        });
    }

    private static Mode subsets(Node node) {
        Condition amount = columns(node.only("column", "source1", "source2", "mostRows", "budget"));
        return new Mode.Subsets(
                amount.source1(),
                amount.source2(),
                node.get("mostRows").integer(),
                node.optional("budget").map(Node::whole).orElse(Mode.Subsets.DEFAULT_BUDGET));
    }

    private static Condition condition(Node node) {
        return columns(node.only("column", "source1", "source2", "tolerance"));
    }

    private static Condition columns(Node node) {
        return new Condition(
                node.text(node.oneOf("column", "source1")),
                node.text(node.oneOf("column", "source2")),
                ValueForm.toleranceOf(node));
    }
}
