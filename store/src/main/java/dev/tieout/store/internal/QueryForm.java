package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.query.Parameter;
import dev.tieout.query.ParameterType;
import dev.tieout.query.QuerySpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A query and its parameters as a document. */
public final class QueryForm {
    private static final Words<ParameterType> TYPE = new Words<>(ParameterType.values(), constant -> switch (constant) {
        case STRING -> "string";
        case NUMBER -> "number";
        case DATE -> "date";
    });

    private QueryForm() {}

    public static JsonNode write(QuerySpec query) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        query.values().forEach((name, value) -> values.put(name, ValueForm.write(value)));
        return Json.object(
                "name", query.name(),
                "description", query.description(),
                "sql", Json.tree(query.texts().size() == 1 ? query.sql() : query.texts()),
                "parameters",
                        query.parameters().stream()
                                .filter(parameter -> parameter.type().isPresent()
                                        || !parameter.description().isEmpty())
                                .map(parameter -> Json.object(
                                        "name",
                                        parameter.name(),
                                        "type",
                                        parameter.type().map(TYPE::write),
                                        "description",
                                        parameter.description()))
                                .toList(),
                "values", values);
    }

    public static QuerySpec read(Node node) {
        List<String> texts = node.only("name", "description", "sql", "parameters", "values")
                .get("sql")
                .items(Node::text);
        node.get("sql").require(texts.size() == 1 || texts.size() == 2, "one text, or two for queries side by side");
        return node.building(() -> {
            QuerySpec query = (texts.size() == 1
                            ? QuerySpec.parse(texts.get(0))
                            : QuerySpec.sideBySide(texts.get(0), texts.get(1)))
                    .named(node.text("name"))
                    .describedAs(node.text("description"));
            for (Parameter parameter : node.list("parameters", QueryForm::parameter)) {
                query = query.declare(parameter);
            }
            for (Map.Entry<String, Object> value :
                    node.map("values", ValueForm::read).entrySet()) {
                query = query.bind(value.getKey(), value.getValue());
            }
            return query;
        });
    }

    private static Parameter parameter(Node node) {
        node.only("name", "type", "description");
        return new Parameter(node.get("name").text(), node.optional("type").map(TYPE::read), node.text("description"));
    }
}
