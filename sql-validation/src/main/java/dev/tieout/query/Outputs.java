package dev.tieout.query;

import dev.tieout.dialect.Token;
import dev.tieout.query.Diagnostic.Code;
import dev.tieout.query.internal.ColumnUse;
import dev.tieout.query.internal.SelectItem;
import dev.tieout.source.Dialect;
import dev.tieout.table.internal.text.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The columns that a query gives, and the rules about their names. */
final class Outputs {
    private static final Set<String> RESERVED = Set.of("STATUS", "MATCH_ID", "ID");
    private static final int MOST_SUGGESTIONS = 20;

    private final Dialect dialect;
    private final List<SelectItem> items;
    private final List<String> names;
    private final Set<String> exactNames;
    private final boolean allKnown;
    /** The aliases that give something a new name, anywhere in the query but its own select list. */
    private final Map<String, Token> innerAliases = new HashMap<>();

    private int unknownColumns;

    Outputs(Outline outline, Dialect dialect) {
        this.dialect = dialect;
        this.items = outline.items(outline.mainSelect(0));
        this.names = items.stream().map(item -> item.name(dialect)).toList();
        this.exactNames = new HashSet<>(names);
        this.allKnown = !items.isEmpty() && items.stream().noneMatch(SelectItem::isStar);
        Set<Token> own = new HashSet<>();
        items.forEach(item -> item.alias().ifPresent(own::add));
        for (SelectItem item : outline.allItems()) {
            item.alias()
                    .filter(alias -> !own.contains(alias) && !reads(item, alias))
                    .ifPresent(alias -> innerAliases.putIfAbsent(alias.name(dialect), alias));
        }
    }

    /** Returns the output column that a condition means, and reports if there is none. */
    String resolve(Token name, String source, DiagnosticList findings) {
        if (exactNames.contains(name.name(dialect))) {
            return name.name(dialect);
        }
        int found = Names.find(names, name.spelling());
        if (allKnown && found < 0) {
            findings.add(
                    Code.UNKNOWN_COLUMN,
                    name,
                    ++unknownColumns <= MOST_SUGGESTIONS
                            ? Names.noSuchColumn(names, name.spelling(), source)
                            : source + " has no column " + Names.quote(name.spelling()) + ".");
        }
        return allKnown && found >= 0 ? names.get(found) : name.spelling();
    }

    void checkReserved(DiagnosticList findings) {
        for (SelectItem item : items) {
            item.alias()
                    .or(() -> item.column().map(column -> innerAliases.get(column.name(dialect))))
                    .filter(alias -> RESERVED.contains(alias.value()))
                    .ifPresent(alias -> findings.add(
                            Code.RESERVED_ALIAS,
                            alias,
                            "The alias " + alias.value() + " is reserved in a cross-check: the result has its own"
                                    + " STATUS, MATCH_ID and ID. Choose another name."));
        }
    }

    void checkSourceNames(DiagnosticList findings) {
        for (SelectItem item : items) {
            Optional<Token> name =
                    item.isStar() ? Optional.empty() : item.alias().or(item::column);
            name.filter(output -> reads(item, output) && !innerAliases.containsKey(output.name(dialect)))
                    .ifPresent(output -> findings.add(
                            Code.SOURCE_COLUMN_NAME,
                            output,
                            "Semantic model must use different alias. " + output.text()
                                    + " is the name of a source column: give it one of its own, in double quotes."));
        }
    }

    /** Tells whether the item's expression reads a column of this name. */
    private boolean reads(SelectItem item, Token name) {
        List<Token> tokens = item.expression();
        return IntStream.range(0, tokens.size())
                .anyMatch(i -> tokens.get(i).isName()
                        && tokens.get(i).name(dialect).equals(name.name(dialect))
                        && ColumnUse.isColumn(tokens, i));
    }
}
