package dev.tieout.query;

import dev.tieout.dialect.Token;
import dev.tieout.query.Diagnostic.Code;
import dev.tieout.table.TieoutException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What has been declared and bound on a {@link QuerySpec}. Immutable. */
record Parameters(Map<String, Parameter> declared, Map<String, Object> values) {
    static final Parameters NONE = new Parameters(Map.of(), Map.of());
    static final int LONGEST_TEXT = 200;

    Parameters declare(Parameter parameter) {
        Parameters changed = new Parameters(with(declared, parameter.name(), parameter), values);
        Object value = values.get(parameter.name());
        return value == null ? changed : changed.bind(parameter.name(), value);
    }

    Parameters bind(String name, Object given) {
        Object held = ParameterType.held(name, given);
        Optional<ParameterType> type = Optional.ofNullable(declared.get(name)).flatMap(Parameter::type);
        return new Parameters(
                declared,
                with(values, name, type.map(known -> known.convert(name, held)).orElse(held)));
    }

    List<Parameter> list(Set<String> used) {
        return Stream.concat(used.stream(), declared.keySet().stream())
                .distinct()
                .map(this::get)
                .toList();
    }

    private Parameter get(String name) {
        Parameter parameter = declared.getOrDefault(name, new Parameter(name, Optional.empty(), ""));
        return new Parameter(
                name,
                parameter.type().or(() -> Optional.ofNullable(values.get(name)).map(ParameterType::of)),
                parameter.description());
    }

    void requireExactly(Set<String> used) {
        List<String> missing =
                used.stream().filter(name -> !values.containsKey(name)).toList();
        List<String> unknown =
                values.keySet().stream().filter(name -> !used.contains(name)).toList();
        if (!missing.isEmpty() || !unknown.isEmpty()) {
            throw new TieoutException(
                    TieoutException.Code.INVALID_PARAMETER,
                    (sentence("Missing", missing, "Bind a value to each.")
                                    + sentence(
                                            "Unknown",
                                            unknown,
                                            "The query has " + (used.isEmpty() ? "none" : names(List.copyOf(used)))
                                                    + "."))
                            .strip());
        }
    }

    private static String sentence(String kind, List<String> names, String hint) {
        return names.isEmpty()
                ? ""
                : kind + (names.size() == 1 ? " parameter " : " parameters ") + names(names) + ". " + hint + " ";
    }

    private static String names(List<String> names) {
        return names.stream().map(name -> ":" + name).collect(Collectors.joining(", "));
    }

    /** Reports what keeps the parameters from being saved, each at its first use. */
    void check(List<Analysis> parts) {
        Set<String> seen = new HashSet<>();
        for (Analysis part : parts) {
            part.parameters().forEach((name, token) -> {
                if (seen.add(name)) {
                    check(get(name), token, part.findings());
                }
            });
        }
        declared.keySet().stream()
                .filter(seen::add)
                .forEach(name -> check(get(name), Token.NONE, parts.get(0).findings()));
    }

    private static void check(Parameter parameter, Token place, DiagnosticList findings) {
        if (parameter.type().isEmpty()) {
            findings.add(
                    Code.UNTYPED_PARAMETER,
                    place,
                    "The parameter :" + parameter.name() + " has no type. Declare it as String, Number or Date.");
        }
        checkLength("This parameter's name", parameter.name(), LONGEST_TEXT, place, findings);
        checkLength("The description of :" + parameter.name(), parameter.description(), LONGEST_TEXT, place, findings);
    }

    static void checkLength(String what, String text, int limit, Token place, DiagnosticList findings) {
        int length = text.codePointCount(0, text.length());
        if (length > limit) {
            findings.add(Code.TOO_LONG, place, what + " has " + length + " characters. Shorten it to " + limit + ".");
        }
    }

    private static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
        Map<String, V> changed = new LinkedHashMap<>(map);
        changed.put(name, value);
        return Collections.unmodifiableMap(changed);
    }
}
