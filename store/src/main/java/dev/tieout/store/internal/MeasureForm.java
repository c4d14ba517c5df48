package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.publish.Aggregation;
import dev.tieout.publish.DateRange;
import dev.tieout.publish.Measure;
import dev.tieout.publish.StatusRule;

/** A measure in a stored answer. */
final class MeasureForm {
    private static final Words<Aggregation.Kind> AGGREGATION =
            new Words<>(Aggregation.Kind.values(), constant -> switch (constant) {
                case SUM -> "sum";
                case COUNT -> "count";
                case AVERAGE -> "average";
                case DISTINCT_COUNT -> "distinct_count";
            });
    private static final Words<StatusRule.Kind> RULE =
            new Words<>(StatusRule.Kind.values(), constant -> switch (constant) {
                case INCLUDING -> "including";
                case EXCLUDING -> "excluding";
            });

    private MeasureForm() {}

    static JsonNode write(Measure measure) {
        return Json.whole(
                "name", measure.name(),
                "base",
                        Json.whole(
                                "table",
                                measure.base().table(),
                                "key",
                                measure.base().key()),
                "aggregation", write(measure.aggregation()),
                "lookups", measure.lookups().stream().map(MeasureForm::write).toList(),
                "statusRule", measure.statusRule().map(MeasureForm::write),
                "coverage", measure.coverage().map(MeasureForm::write),
                "filters", measure.filters(),
                "tolerance", ValueForm.writeTolerance(measure.tolerance()));
    }

    private static JsonNode write(Aggregation aggregation) {
        return Json.whole("kind", AGGREGATION.write(aggregation.kind()), "value", aggregation.value());
    }

    private static JsonNode write(Measure.Lookup lookup) {
        return Json.whole(
                "column", lookup.column(), "table", lookup.table(), "key", lookup.key(), "alias", lookup.alias());
    }

    private static JsonNode write(StatusRule rule) {
        return Json.whole("column", rule.column(), "kind", RULE.write(rule.kind()), "statuses", rule.statuses());
    }

    private static JsonNode write(Measure.Coverage coverage) {
        return Json.whole("dateColumn", coverage.dateColumn(), "days", write(coverage.days()));
    }

    static JsonNode write(DateRange days) {
        return Json.whole("first", days.first().toString(), "last", days.last().toString());
    }

    static Measure read(Node node) {
        node.only("name", "base", "aggregation", "lookups", "statusRule", "coverage", "filters", "tolerance");
        Measure measure = start(node).within(ValueForm.toleranceOf(node));
        for (Node lookup : node.list("lookups", item -> item.only("column", "table", "key", "alias"))) {
            measure = lookup.present("alias").isPresent()
                    ? measure.lookupAs(
                            lookup.text("alias"), lookup.text("column"), lookup.text("table"), lookup.text("key"))
                    : measure.lookup(lookup.text("column"), lookup.text("table"), lookup.text("key"));
        }
        for (String filter : node.list("filters", Node::text)) {
            measure = measure.where(filter);
        }
        if (node.present("statusRule").isPresent()) {
            measure = withStatusRule(measure, node.get("statusRule").only("column", "kind", "statuses"));
        }
        if (node.present("coverage").isPresent()) {
            Node coverage = node.get("coverage").only("dateColumn", "days");
            DateRange days = readDays(coverage.get("days"));
            measure = measure.covering(coverage.text("dateColumn"), days.first(), days.last());
        }
        return measure;
    }

    private static Measure start(Node node) {
        Node base = node.get("base").only("table", "key");
        Measure.WithoutAggregation items = Measure.named(node.text("name"))
                .from(base.text("table"), base.list("key", Node::text).toArray(String[]::new));
        Node aggregation = node.get("aggregation").only("kind", "value");
        return switch (AGGREGATION.read(aggregation.get("kind"))) {
            case SUM -> items.sum(aggregation.text("value"));
            case COUNT -> items.count();
            case AVERAGE -> items.average(aggregation.text("value"));
            case DISTINCT_COUNT -> items.distinctCount(aggregation.text("value"));
        };
    }

    private static Measure withStatusRule(Measure measure, Node rule) {
        String[] statuses = rule.list("statuses", Node::text).toArray(String[]::new);
        return switch (RULE.read(rule.get("kind"))) {
            case INCLUDING -> measure.including(rule.text("column"), statuses);
            case EXCLUDING -> measure.excluding(rule.text("column"), statuses);
        };
    }

    static DateRange readDays(Node node) {
        return new DateRange(
                node.only("first", "last").get("first").date(), node.get("last").date());
    }
}
