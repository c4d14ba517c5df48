package dev.tieout.cli;

import static java.util.Objects.requireNonNull;

import dev.tieout.query.ParameterType;
import dev.tieout.query.QuerySpec;
import dev.tieout.table.internal.spec.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flag that gives parameters their types and values. */
final class ParameterFlags {
    @Option(
            names = "--param",
            paramLabel = "NAME[:TYPE]=VALUE",
            description = "A parameter. TYPE is string (the default), number or date.")
    private List<String> parameters = new ArrayList<>();

    /** Returns each value as a String, BigDecimal or LocalDate. */
    Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String parameter : parameters) {
            String[] nameAndValue = parameter.split("=", 2);
            Require.that(nameAndValue.length == 2, "--param takes NAME=VALUE, and '" + parameter + "' has no value.");
            String[] nameAndType = nameAndValue[0].split(":", 2);
            String name = nameAndType[0];
            // A query converts text to a declared type, and words the error when it does not fit.
            QuerySpec converter = QuerySpec.parse("")
                    .declare(name, nameAndType.length == 1 ? ParameterType.STRING : type(nameAndType[1]))
                    .bind(name, nameAndValue[1]);
            Require.that(
                    values.put(name, requireNonNull(converter.values().get(name))) == null,
                    "--param " + name + " is given twice.");
        }
        return values;
    }

    private static ParameterType type(String name) {
        return Arrays.stream(ParameterType.values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> Require.invalid("A parameter's type is string, number or date, not '" + name + "'."));
    }

    QuerySpec bind(QuerySpec query) {
        QuerySpec bound = query;
        for (Map.Entry<String, Object> value : values().entrySet()) {
            bound = bound.bind(value.getKey(), value.getValue());
        }
        return bound;
    }
}
