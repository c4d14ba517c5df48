package dev.tieout.table.internal.column;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.spec.Require;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;

/** Turns records into columns. */
public final class RecordTables {
    private RecordTables() {}

    public static Table of(Class<? extends Record> type, List<? extends Record> records) {
        Require.that(
                records.stream().allMatch(type::isInstance), "Every record must be a " + type.getSimpleName() + ".");
        List<RecordComponent> components = List.of(type.getRecordComponents());
        return Heap.guard(() -> new ColumnTable(
                components.stream().map(RecordComponent::getName).toList(),
                components.stream().map(component -> column(component, records)).toList()));
    }

    private static Column column(RecordComponent component, List<? extends Record> records) {
        ColumnType type = Values.typeOf(component.getType());
        String name = component.getDeclaringRecord().getSimpleName() + "." + component.getName();
        if (type == null) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "No column type holds " + name + ", which is a "
                            + component.getType().getName() + ".");
        }
        ColumnBuilder builder = ColumnBuilder.of(type, records.size());
        Method accessor = component.getAccessor();
        accessor.trySetAccessible();
        try {
            for (Record record : records) {
                builder.add(Values.forCell(accessor.invoke(record), type, component.getName(), builder.size()));
            }
        } catch (ReflectiveOperationException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT, "Cannot read " + name + ". Make the record public, or open its package.", e);
        }
        return builder.build();
    }
}
