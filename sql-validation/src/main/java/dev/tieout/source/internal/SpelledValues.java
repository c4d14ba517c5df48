package dev.tieout.source.internal;

import dev.tieout.dialect.SqlColumn;
import dev.tieout.dialect.SqlPart;
import dev.tieout.source.QueryResult;
import dev.tieout.table.ColumnType;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.text.Names;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values that a table holds as TEXT though they are none. Only the database's name for the type tells the bytes x'12' from the
 * text "12", which equals the number 12.
 */
public final class SpelledValues {
    private enum Kind {
        BYTES("bytea|(long)?(var)?binary\\b.*|(tiny|medium|long)?blob|(long )?raw|image"),
        BITS("(var)?bit\\b.*"),
        TIME("time(tz)?\\b.*"),
        UUID("uuid|uniqueidentifier");

        private final Pattern typeNames;

        Kind(String typeNames) {
            this.typeNames = Pattern.compile(typeNames);
        }
    }

    private SpelledValues() {}

    /** Refuses two columns whose spellings could be equal though their values are not. The labels name them in the error. */
    public static void requireComparable(String label, SqlColumn column, String otherLabel, SqlColumn other) {
        if (clashes(column, other) || clashes(other, column)) {
            throw new TieoutException(
                    Code.TYPE_MISMATCH,
                    "Cannot compare " + label + " (" + typeOf(column) + ") with " + otherLabel + " (" + typeOf(other)
                            + "). Convert one of them in the query.");
        }
    }

    /** As above, for a column of each of a cross-check's results. */
    public static void requireComparable(QueryResult source1, String name1, QueryResult source2, String name2) {
        requireComparable(
                "source1 " + Names.quote(name1),
                column(source1, name1, "source1"),
                "source2 " + Names.quote(name2),
                column(source2, name2, "source2"));
    }

    private static SqlColumn column(QueryResult result, String name, String side) {
        return SqlColumn.of(
                SqlPart.quoted(name), result, Names.resolve(result.table().columnNames(), name, side));
    }

    /** Plain text may hold any spelling, as a file does, and a UUID is often kept as 16 bytes. */
    private static boolean clashes(SqlColumn column, SqlColumn other) {
        Kind kind = kindOf(column);
        Kind otherKind = kindOf(other);
        if (kind == null || kind == otherKind) {
            return false;
        }
        return other.type() != ColumnType.TEXT
                || ((kind == Kind.BYTES || kind == Kind.BITS)
                        && (other.isJson() || (otherKind != null && otherKind != Kind.UUID)));
    }

    private static @Nullable Kind kindOf(SqlColumn column) {
        for (Kind kind : Kind.values()) {
            if (column.type() == ColumnType.TEXT
                    && kind.typeNames.matcher(column.typeName()).matches()) {
                return kind;
            }
        }
        return null;
    }

    private static String typeOf(SqlColumn column) {
        return column.type() == ColumnType.TEXT
                ? column.typeName().toUpperCase(Locale.ROOT)
                : column.type().toString();
    }
}
