package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.filter.Criterion;
import dev.tieout.filter.Field;
import dev.tieout.filter.Operand;
import dev.tieout.filter.Operator;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.SubStatus;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Rules and their criteria as a document. */
public final class RuleForm {
    /** The fields that can name a column. */
    private static final String[] SCOPES = {"column", "source1", "source2"};

    private RuleForm() {}

    public static JsonNode write(List<Rule> rules) {
        return Json.object()
                .set("rules", Json.tree(rules.stream().map(RuleForm::write).toList()));
    }

    static JsonNode write(Rule rule) {
        return Json.object(
                "name",
                rule.name(),
                "priority",
                rule.priority(),
                "onlyOpen",
                rule.isOnlyOpen(),
                "when",
                rule.filter().map(RuleForm::write),
                "sql",
                rule.sql(),
                "status",
                Words.STATUS.write(rule.status()),
                "subStatus",
                rule.subStatus()
                        .filter(sub -> sub != SubStatus.NOT_STARTED && sub != SubStatus.AUTO)
                        .map(Words.SUB_STATUS::write),
                "adjust",
                rule.adjustment()
                        .map(allowed -> Json.object(
                                "as",
                                Words.ADJUSTMENT.write(allowed.kind()),
                                "tolerance",
                                ValueForm.writeTolerance(allowed.limit()))));
    }

    private static JsonNode write(Criterion criterion) {
        if (criterion instanceof Criterion.Comparison comparison) {
            List<JsonNode> operands = comparison.operands().stream()
                    .map(operand -> operand instanceof Field field
                            ? write(field)
                            : ValueForm.write(((Operand.Value) operand).value()))
                    .toList();
            return write(comparison.field())
                    .setAll(Json.object(
                            "operator",
                            comparison.operator().toString(),
                            "value",
                            operands.size() == 1 ? operands.get(0) : operands,
                            "tolerance",
                            ValueForm.writeTolerance(comparison.tolerance())));
        }
        if (criterion instanceof Criterion.All all) {
            return Json.object("all", all.parts().stream().map(RuleForm::write).toList());
        }
        if (criterion instanceof Criterion.Any any) {
            return Json.object("any", any.parts().stream().map(RuleForm::write).toList());
        }
        throw Json.noFormFor(criterion);
    }

    private static ObjectNode write(Field field) {
        String scope = switch (field.scope()) {
            case ANY -> "column";
            case SOURCE1 -> "source1";
            case SOURCE2 -> "source2";
        };
        return Json.object().put(scope, field.name());
    }

    public static List<Rule> read(Node node) {
        return node.only("rules").get("rules").items(RuleForm::rule);
    }

    static Rule rule(Node node) {
        node.only("name", "priority", "onlyOpen", "when", "sql", "status", "subStatus", "adjust");
        return node.building(() -> {
            Rule.Draft draft = Rule.named(node.get("name").text())
                    .priority(node.optional("priority").map(Node::integer).orElse(0));
            draft = node.flag("onlyOpen") ? draft.onlyOpen() : draft;
            draft = node.oneOf("when", "sql").equals("sql")
                    ? draft.whenSql(node.text("sql"))
                    : draft.when(criterion(node.get("when"), 0));
            Status status = Words.STATUS.read(node.get("status"));
            Optional<SubStatus> subStatus = node.optional("subStatus").map(Words.SUB_STATUS::read);
            node.require(
                    subStatus.map(SubStatus::status).orElse(status) == status,
                    "given a subStatus that belongs to its status");
            Rule rule = subStatus.isPresent() ? draft.setTo(subStatus.get()) : draft.setTo(status);
            return node.optional("adjust")
                    .map(adjust -> rule.adjustedAs(
                            Words.ADJUSTMENT.read(adjust.only("as", "tolerance").get("as")),
                            ValueForm.toleranceOf(adjust)))
                    .orElse(rule);
        });
    }

    private static Criterion criterion(Node node, int depth) {
        node.require(depth <= Criterion.DEEPEST, "nested " + Criterion.DEEPEST + " deep at most");
        return node.building(() -> {
            if (node.optional("all").isPresent()) {
                return new Criterion.All(node.only("all").list("all", part -> criterion(part, depth + 1)));
            }
            if (node.optional("any").isPresent()) {
                return new Criterion.Any(node.only("any").list("any", part -> criterion(part, depth + 1)));
            }
            node.only("column", "source1", "source2", "operator", "value", "tolerance");
            return new Criterion.Comparison(
                    field(node),
                    operator(node.get("operator")),
                    node.list("value", RuleForm::operand),
                    ValueForm.toleranceOf(node));
        });
    }

    /** Two operators are spelled true and false, which nobody puts in quotes. */
    private static Operator operator(Node node) {
        return Operator.of(node.json().isBoolean() ? String.valueOf(node.truth()) : node.text());
    }

    private static Operand operand(Node node) {
        return Arrays.stream(SCOPES).anyMatch(node.json()::has)
                ? field(node.only(SCOPES))
                : new Operand.Value(ValueForm.read(node));
    }

    private static Field field(Node node) {
        String scope = node.oneOf(SCOPES);
        return new Field(
                switch (scope) {
                    case "source1" -> Field.Scope.SOURCE1;
                    case "source2" -> Field.Scope.SOURCE2;
                    default -> Field.Scope.ANY;
                },
                node.text(scope));
    }
}
