package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.check.Aggregate;
import dev.tieout.check.AggregationComparisonCheck;
import dev.tieout.check.Check;
import dev.tieout.check.CheckSuite;
import dev.tieout.check.Comparison;
import dev.tieout.check.DataDiffCheck;
import dev.tieout.check.Expectation;
import dev.tieout.check.Interval;
import dev.tieout.check.MetricCheck;
import dev.tieout.check.Selection;
import dev.tieout.check.Variables;
import dev.tieout.check.VolumetricCheck;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A suite of checks as a document. */
public final class CheckForm {
    private static final String[] EXPECTATIONS = {"value", "change", "percentChange", "nearMean"};

    private enum Type {
        AGGREGATION,
        METRIC,
        VOLUMETRIC,
        DATA_DIFF
    }

    private CheckForm() {}

    public static JsonNode write(CheckSuite suite) {
        return Json.object(
                "name",
                suite.name(),
                "variables",
                write(suite.variables()),
                "checks",
                Json.tree(suite.checks().stream().map(CheckForm::write).toList()));
    }

    private static JsonNode write(Check check) {
        ObjectNode fields = Json.object("name", check.name());
        if (check instanceof AggregationComparisonCheck comparison) {
            fields.setAll(Json.object(
                    "type",
                    Node.spelling(Type.AGGREGATION),
                    "target",
                    write(comparison.target()),
                    "comparison",
                    Node.spelling(comparison.comparison()),
                    "reference",
                    write(comparison.reference()),
                    "tolerance",
                    ValueForm.writeTolerance(comparison.tolerance())));
        } else if (check instanceof MetricCheck metric) {
            fields.setAll(Json.object(
                    "type",
                    Node.spelling(Type.METRIC),
                    "target",
                    write(metric.aggregate()),
                    "expect",
                    write(metric.expectation())));
        } else if (check instanceof VolumetricCheck volume) {
            fields.setAll(Json.object(
                    "type",
                    Node.spelling(Type.VOLUMETRIC),
                    "target",
                    write(volume.rows()),
                    "expect",
                    write(volume.expectation())));
        } else if (check instanceof DataDiffCheck diff) {
            Map<String, @Nullable JsonNode> tolerances = new LinkedHashMap<>();
            diff.tolerances()
                    .forEach((column, tolerance) -> tolerances.put(column, ValueForm.writeTolerance(tolerance)));
            fields.setAll(Json.object(
                    "type",
                    Node.spelling(Type.DATA_DIFF),
                    "target",
                    write(diff.target()),
                    "reference",
                    write(diff.reference()),
                    "keys",
                    diff.keys(),
                    "tolerances",
                    tolerances,
                    "ignore",
                    diff.ignored()));
        }
        return fields.setAll(Json.object("variables", write(check.variables())));
    }

    private static ObjectNode write(Selection rows) {
        return Json.object(
                "table",
                rows.table(),
                "filter",
                rows.filters().size() == 1 ? Json.tree(rows.filters().get(0)) : rows.filters());
    }

    private static JsonNode write(Aggregate aggregate) {
        return write(aggregate.rows())
                .setAll(Json.object("expression", aggregate.expression(), "groupBy", aggregate.groups()));
    }

    private static JsonNode write(Expectation expectation) {
        if (expectation instanceof Expectation.NearMean near) {
            return Json.object(
                    "nearMean", Json.object("observations", near.observations(), "deviations", near.deviations()));
        }
        if (expectation instanceof Expectation.Value value) {
            return Json.object("value", write(value.interval()));
        }
        return expectation instanceof Expectation.Change change
                ? Json.object("change", write(change.interval()))
                : Json.object("percentChange", write(((Expectation.PercentChange) expectation).interval()));
    }

    private static JsonNode write(Interval interval) {
        return Json.object("min", interval.low(), "max", interval.high());
    }

    private static Map<String, JsonNode> write(Variables variables) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        variables.values().forEach((name, value) -> values.put(name, ValueForm.write(value)));
        return values;
    }

    public static CheckSuite read(Node node) {
        node.only("name", "variables", "checks");
        return node.building(() -> new CheckSuite(
                node.get("name").text(),
                node.get("checks").items(check -> check.building(() -> check(check))),
                variables(node)));
    }

    private static Check check(Node node) {
        String name = node.get("name").text();
        return switch (node.get("type").constant(Type.class)) {
            case AGGREGATION -> {
                node.only("name", "type", "target", "comparison", "reference", "tolerance", "variables");
                yield new AggregationComparisonCheck(
                        name,
                        aggregate(node.get("target")),
                        node.get("comparison").constant(Comparison.class),
                        aggregate(node.get("reference")),
                        ValueForm.toleranceOf(node),
                        variables(node));
            }
            case METRIC -> new MetricCheck(name, aggregate(node.get("target")), expectation(node), variables(node));
            case VOLUMETRIC -> new VolumetricCheck(name, rows(node.get("target")), expectation(node), variables(node));
            case DATA_DIFF -> {
                node.only("name", "type", "target", "reference", "keys", "tolerances", "ignore", "variables");
                yield new DataDiffCheck(
                        name,
                        rows(node.get("target")),
                        rows(node.get("reference")),
                        node.list("keys", Node::text),
                        node.map("tolerances", ValueForm::readTolerance),
                        node.list("ignore", Node::text),
                        variables(node));
            }
        };
    }

    private static Selection rows(Node node) {
        return selection(node.only("table", "filter"));
    }

    private static Aggregate aggregate(Node node) {
        node.only("table", "filter", "expression", "groupBy");
        return new Aggregate(node.get("expression").text(), selection(node), node.list("groupBy", Node::text));
    }

    private static Selection selection(Node node) {
        return new Selection(node.get("table").text(), node.list("filter", Node::text));
    }

    private static Expectation expectation(Node check) {
        Node expect = check.only("name", "type", "target", "expect", "variables")
                .get("expect")
                .only(EXPECTATIONS);
        String kind = expect.oneOf(EXPECTATIONS);
        Node node = expect.get(kind);
        if (kind.equals("nearMean")) {
            return new Expectation.NearMean(
                    node.only("observations", "deviations").get("observations").integer(),
                    node.get("deviations").number());
        }
        Interval interval = new Interval(
                node.only("min", "max").optional("min").map(Node::number),
                node.optional("max").map(Node::number));
        return kind.equals("value")
                ? new Expectation.Value(interval)
                : kind.equals("change") ? new Expectation.Change(interval) : new Expectation.PercentChange(interval);
    }

    private static Variables variables(Node node) {
        return new Variables(node.map("variables", ValueForm::read));
    }
}
