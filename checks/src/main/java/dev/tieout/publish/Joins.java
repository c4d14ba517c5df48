package dev.tieout.publish;

import dev.tieout.dialect.SqlPart;
import dev.tieout.dialect.Token;
import dev.tieout.source.Dialect;
import dev.tieout.source.internal.Fragment;
import dev.tieout.source.internal.Lexer;
import dev.tieout.table.internal.spec.Require;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A measure's tables, joined. Each lookup shows only the columns that the measure names through it, so that a bare
 * column is the base table's even where a lookup has one of the same name.
 */
final class Joins {
    private static final SqlPart KEY = SqlPart.quoted("tieout_key");
    private static final SqlPart GROUP = SqlPart.quoted("tieout_group");

    /** A table under its alias, with the columns that it must show, by their stored names. */
    private record Joined(String table, Token alias, Map<String, SqlPart> columns) {}

    private final Measure measure;
    private final Dialect dialect;
    private final List<Joined> tables = new ArrayList<>();

    Joins(Measure measure, Dialect dialect) {
        this.measure = measure;
        this.dialect = dialect;
        add(measure.base().table(), measure.base().table());
        measure.lookups().forEach(lookup -> add(lookup.table(), lookup.alias().orElse(lookup.table())));
    }

    /** Guards a column or an expression, and notes which of the lookups' columns it needs. */
    SqlPart sql(String expression) {
        SqlPart guarded = Fragment.of(expression, dialect).sql();
        List<Token> tokens = Lexer.tokens(expression, dialect);
        if (tokens.size() == 1 && tokens.get(0).isName() && !tokens.get(0).isAny("TRUE", "FALSE")) {
            return SqlPart.of("{}.{}", alias(0), name(tokens.get(0).text()));
        }
        for (int i = 0; i < tokens.size(); i++) {
            int table = qualifierAt(tokens, i);
            if (table > 0) {
                SqlPart column = name(tokens.get(i + 2).text());
                tables.get(table).columns.put(tokens.get(i + 2).name(dialect), SqlPart.of("{} AS {}", column, column));
            }
        }
        return guarded;
    }

    boolean namesLookup(String expression) {
        List<Token> tokens = Lexer.tokens(expression, dialect);
        return IntStream.range(0, tokens.size()).anyMatch(i -> qualifierAt(tokens, i) > 0);
    }

    /** The grouping column as the joined rows have it, and as its own table has it. */
    record GroupColumn(SqlPart ofItem, SqlPart column, SqlPart table) {}

    GroupColumn groupColumn(String written) {
        List<Token> parts = Lexer.nameParts(written, dialect);
        int table = parts.size() == 1 ? 0 : indexOf(parts.get(parts.size() - 2));
        Require.that(
                table >= 0,
                "Cannot group by " + written + ": the measure's tables are "
                        + tables.stream().map(joined -> joined.alias.text()).collect(Collectors.joining(", ")) + ".");
        SqlPart column = name(parts.get(parts.size() - 1).text());
        if (table > 0) {
            tables.get(table).columns.put("", SqlPart.of("{} AS {}", column, GROUP));
        }
        return new GroupColumn(
                SqlPart.of("{}.{}", alias(table), table > 0 ? GROUP : column), column, name(tables.get(table).table));
    }

    /** Holds for an item that found no row in a lookup, counted from 0. */
    SqlPart unmatched(int lookup) {
        return SqlPart.of("{}.{} IS NULL", alias(lookup + 1), KEY);
    }

    /** Call it last, once every expression has been seen. */
    SqlPart from() {
        List<SqlPart> links =
                measure.lookups().stream().map(lookup -> sql(lookup.column())).toList();
        List<SqlPart> parts = new ArrayList<>(
                List.of(SqlPart.of("FROM {} AS {}", name(measure.base().table()), alias(0))));
        for (int i = 0; i < links.size(); i++) {
            Measure.Lookup lookup = measure.lookups().get(i);
            List<SqlPart> columns = new ArrayList<>(List.of(SqlPart.of("{} AS {}", name(lookup.key()), KEY)));
            columns.addAll(tables.get(i + 1).columns.values());
            parts.add(SqlPart.of(
                    "LEFT JOIN (SELECT {} FROM {}) AS {} ON {} = {}.{}",
                    SqlPart.join(", ", columns),
                    name(lookup.table()),
                    alias(i + 1),
                    links.get(i),
                    alias(i + 1),
                    KEY));
        }
        return SqlPart.join("\n  ", parts);
    }

    SqlPart name(String written) {
        return SqlPart.name(written, dialect);
    }

    private void add(String table, String aliasOrTable) {
        List<Token> parts = Lexer.nameParts(aliasOrTable, dialect);
        Token alias = parts.get(parts.size() - 1);
        Require.that(
                indexOf(alias) < 0,
                "Two of the measure's tables are called " + alias.text() + ". Name one with lookupAs.");
        tables.add(new Joined(table, alias, new LinkedHashMap<>()));
    }

    /** Returns the table for {@code TABLE.COLUMN} at this token, or -1. */
    private int qualifierAt(List<Token> tokens, int i) {
        boolean qualifies = tokens.get(i).isName()
                && Token.at(tokens, i + 1).is(".")
                && Token.at(tokens, i + 2).isName();
        return qualifies ? indexOf(tokens.get(i)) : -1;
    }

    private int indexOf(Token alias) {
        return tables.stream()
                .map(joined -> joined.alias.name(dialect))
                .toList()
                .indexOf(alias.name(dialect));
    }

    private SqlPart alias(int table) {
        return name(tables.get(table).alias.text());
    }
}
