package dev.tieout.store.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Tolerance;
import dev.tieout.query.QuerySpec;
import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.Column;
import dev.tieout.table.internal.ColumnTable;
import dev.tieout.table.internal.Values;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Records that only Tieout writes, component for component, so that none can be forgotten. Renaming a component of a
 * stored record changes the stored format.
 */
final class RecordForm {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private RecordForm() {}

    static JsonNode write(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return write(optional.orElse(null));
        }
        if (value instanceof List<?> list) {
            return Json.tree(list.stream().map(RecordForm::write).toList());
        }
        if (value instanceof Tolerance tolerance) {
            return Json.tree(ValueForm.writeTolerance(tolerance));
        }
        if (value instanceof MatchSpec spec) {
            return SpecForm.write(spec);
        }
        if (value instanceof QuerySpec query) {
            return QueryForm.write(query);
        }
        if (value instanceof Table table) {
            return writeTable(ColumnTable.of(table));
        }
        if (value instanceof Record record) {
            ObjectNode object = Json.object();
            for (RecordComponent component : COMPONENTS.get(record.getClass())) {
                object.set(
                        component.getName(),
                        write(reflect(() -> component.getAccessor().invoke(record))));
            }
            return object;
        }
        return Json.tree(
                value instanceof Enum<?> constant
                        ? Node.spelling(constant)
                        : value instanceof LocalDate || value instanceof Instant ? value.toString() : value);
    }

    private static JsonNode writeTable(ColumnTable table) {
        return Json.tree(table.columnNames().stream()
                .map(name -> {
                    Column column = table.column(name);
                    List<JsonNode> cells = IntStream.range(0, column.size())
                            .mapToObj(
                                    row -> column.isNull(row) ? Json.tree(null) : ValueForm.write(column.present(row)))
                            .toList();
                    return Json.object("name", name, "type", Node.spelling(column.type()), "cells", cells);
                })
                .toList());
    }

    static <T extends Record> T read(Node node, Class<T> type) {
        RecordComponent[] components = COMPONENTS.get(type);
        node.only(Arrays.stream(components).map(RecordComponent::getName).toArray(String[]::new));
        Object[] values = Arrays.stream(components)
                .map(component -> read(node.get(component.getName()), component.getGenericType()))
                .toArray();
        return reflect(() -> type.getDeclaredConstructor(
                        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(values));
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static @Nullable Object read(Node node, Type type) {
        if (type instanceof ParameterizedType container) {
            Function<Node, Object> element =
                    item -> requireNonNull(read(item, container.getActualTypeArguments()[0]));
            return container.getRawType() == List.class
                    ? node.items(element)
                    : Optional.of(node).filter(item -> !item.json().isNull()).map(element);
        }
        Class<?> kind = (Class<?>) type;
        if (kind.isEnum()) {
            return node.json().isNull() ? null : node.constant((Class) kind);
        }
        if (kind.isRecord()) {
            return read(node, kind.asSubclass(Record.class));
        }
        return switch (kind.getSimpleName()) {
            case "String" -> node.text();
            case "boolean" -> node.truth();
            case "int", "Integer" -> node.integer();
            case "LocalDate" -> node.building(() -> LocalDate.parse(node.text()));
            case "Instant" -> node.building(() -> Instant.parse(node.text()));
            case "Tolerance" -> ValueForm.readTolerance(node);
            case "MatchSpec" -> SpecForm.read(node);
            case "QuerySpec" -> QueryForm.read(node);
            case "Table" ->
                new ColumnTable(node.items(column -> column.text("name")), node.items(RecordForm::readColumn));
            default -> throw new IllegalStateException("The store has no form for " + type);
        };
    }

    private static Column readColumn(Node node) {
        ColumnType type = node.only("name", "type", "cells").get("type").constant(ColumnType.class);
        List<Optional<Object>> cells = node.list(
                "cells",
                cell -> Optional.of(cell)
                        .filter(value -> !value.json().isNull())
                        .map(ValueForm::read));
        node.require(
                cells.stream().flatMap(Optional::stream).allMatch(cell -> Values.typeOfValue(cell) == type),
                "a column of one type");
        return Column.of(type, cells.stream().map(cell -> cell.orElse(null)).toList());
    }

    private interface Reflection<T> {
        T get() throws ReflectiveOperationException;
    }

    private static <T> T reflect(Reflection<T> call) {
        try {
            return call.get();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof TieoutException refusal ? refusal : new IllegalStateException(e);
        }
    }
}
