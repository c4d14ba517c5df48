package dev.tieout.embedded.internal.query;

import static java.util.Objects.requireNonNull;

import dev.tieout.dialect.Token;
import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.expr.Type;
import dev.tieout.query.internal.SelectItem;
import dev.tieout.query.internal.Syntax;
import dev.tieout.table.internal.column.ColumnTable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.jspecify.annotations.Nullable;

/** What the translation of one statement shares: its tokens and binds, and the names that it hands out. */
final class Context {
    private final List<Token> tokens;
    private final Map<Integer, Expr> binds = new HashMap<>();
    private final int[] closers;
    private final Syntax.Tree tree;
    private final Session session;
    private final Catalog catalog;
    private final List<String> columnNames = new ArrayList<>();
    private final Map<Expr, Origin> origins = new HashMap<>();
    private boolean outputsRowNumbers;
    private int relations;
    private final Map<Complexity, Integer> counts = new EnumMap<>(Complexity.class);

    Context(List<Token> tokens, Syntax.Tree tree, List<@Nullable Object> values, Session session, Catalog catalog) {
        this.tokens = tokens;
        this.closers = Token.closers(tokens);
        this.tree = tree;
        this.session = session;
        this.catalog = catalog;
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).kind() == Token.Kind.PARAMETER) {
                binds.put(i, Expr.literal(values.get(binds.size())));
            }
        }
    }

    List<Token> tokens() {
        return tokens;
    }

    Session session() {
        return session;
    }

    Catalog catalog() {
        return catalog;
    }

    /** Returns the token behind a stand-in of the parser's tree, and makes it the place of any failure. */
    Token visit(String standIn) {
        if (!standIn.matches("[nps]\\d+")) {
            throw Problem.invalid(
                    "Syntax error: a keyword or constant stands where a table or column should be named.");
        }
        Token token = tokens.get(Syntax.indexOf(standIn));
        session.moveTo(token);
        return token;
    }

    String name(String standIn) {
        return visit(standIn).value();
    }

    /** Returns the parts of a dotted name. {@code DB..T} means the schema PUBLIC. */
    List<String> name(net.sf.jsqlparser.schema.@Nullable Table table) {
        List<String> parts = new ArrayList<>();
        for (String part : table == null ? List.<String>of() : table.getNameParts()) {
            parts.add(0, part == null || part.isEmpty() ? "PUBLIC" : name(part));
        }
        return parts;
    }

    /** Returns a select list as the user wrote it. */
    List<SelectItem> writtenItems(PlainSelect select) {
        return SelectItem.listAfter(tokens, closers, tree.indexOf(select));
    }

    /** Returns the tokens that follow the closing parenthesis of a call. */
    List<Token> afterCall(String standIn) {
        return tokens.subList(closers[Syntax.indexOf(standIn) + 1] + 1, tokens.size());
    }

    boolean hasOneBracketedArgument(String standIn) {
        int open = Syntax.indexOf(standIn) + 1;
        return tokens.get(open + 1).is("(") && closers[open + 1] + 1 == closers[open];
    }

    Expr bind(String standIn) {
        visit(standIn);
        return requireNonNull(binds.get(Syntax.indexOf(standIn)));
    }

    /** Returns a column whose name in DuckDB is unique in the statement, so that DuckDB's own rules for names never apply. */
    Expr newColumn(String name, Type type) {
        columnNames.add(name);
        return new Expr("c" + (columnNames.size() - 1), type);
    }

    /** Returns the user's name for each column, by its number. */
    List<String> columnNames() {
        return columnNames;
    }

    void count(Complexity part) {
        part.check(counts.merge(part, 1, Integer::sum));
    }

    String newRelation() {
        return "r" + ++relations;
    }

    /** Returns what FROM takes to read a table or a query in parentheses, with columns of its own. */
    Relation instance(String sql, List<OutputField> fields, List<String> qualifier, @Nullable ColumnTable inHeap) {
        List<OutputField> own = new ArrayList<>();
        List<Expr> columns = new ArrayList<>();
        if (inHeap != null) {
            columns.add(newColumn("row number", Type.COUNT));
        }
        for (OutputField field : fields) {
            Expr value = field.readable();
            Expr column = newColumn(field.name(), value == null ? Type.NULL : value.type());
            columns.add(column);
            if (inHeap != null) {
                origins.put(column, new Origin(inHeap.column(own.size()), columns.get(0)));
            }
            own.add(new OutputField(field.name(), field.header(), qualifier, value == null ? null : column, false));
        }
        return new Relation(sql + " AS " + newRelation() + "(" + Expr.join(", ", columns) + ")", own);
    }

    Relation instance(Relation query) {
        return instance("(" + query.sql() + ")", query.fields(), List.of(), null);
    }

    /**
     * Returns the list of a SELECT that neither groups nor merges its rows. In the outermost one, a row number stands for
     * each column that has an {@link Origin}.
     */
    String selectUngrouped(PlainSelect block, List<OutputField> outputs) {
        if (!block.equals(tree.select())) {
            return select(outputs);
        }
        outputsRowNumbers = true;
        return Expr.join(
                ", ",
                outputs.stream()
                        .map(OutputField::value)
                        .map(value ->
                                origins.containsKey(value) ? origins.get(value).rowNumber() : value)
                        .toList());
    }

    /** Returns where a column of the result is to be taken from, or null if the SQL gives its cells. */
    @Nullable
    Origin originOfOutput(Expr value) {
        return outputsRowNumbers ? origins.get(value) : null;
    }

    /** Gives the first fields new names. */
    List<OutputField> rename(List<OutputField> fields, List<String> standIns) {
        if (standIns.size() > fields.size()) {
            visit(standIns.get(fields.size()));
            throw Problem.invalid("There are " + standIns.size() + " column names for " + fields.size() + " columns.");
        }
        return IntStream.range(0, fields.size())
                .mapToObj(i -> i < standIns.size()
                        ? new OutputField(name(standIns.get(i)), fields.get(i).value())
                        : fields.get(i))
                .toList();
    }

    static String select(List<OutputField> outputs) {
        return Expr.join(", ", outputs.stream().map(OutputField::value).toList());
    }
}
