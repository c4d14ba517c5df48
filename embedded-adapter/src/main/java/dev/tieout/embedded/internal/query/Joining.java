package dev.tieout.embedded.internal.query;

import dev.tieout.embedded.internal.expr.Casts;
import dev.tieout.embedded.internal.expr.Expr;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.function.Functions;
import dev.tieout.table.internal.spec.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.select.Join;

/** Translates one join. USING and NATURAL become ON, so that their keys are coerced like any others. */
record Joining(Queries queries, Scope outer, Relation left, Relation right) {
    /** A comma binds more loosely than JOIN, which changes the rows only beside a RIGHT or FULL join. */
    Relation translate(Join join, boolean keepCommas) {
        if (join.getOnExpressions().size() > 1) {
            throw Problem.unsupported("two ON conditions in a row", "Put the inner join in parentheses.");
        }
        if (join.isAny() || join.isAll() || (join.isOuter() && !join.isLeft() && !join.isRight() && !join.isFull())) {
            throw Problem.invalid("A join is INNER, LEFT, RIGHT, FULL, CROSS or NATURAL.");
        }
        if ((join.isSimple() || join.isNatural())
                && (!join.getOnExpressions().isEmpty()
                        || !join.getUsingColumns().isEmpty())) {
            throw Problem.invalid("A comma or NATURAL JOIN takes no ON or USING.");
        }
        List<OutputField> both = Lists.plus(left.fields(), right.fields());
        if (join.isSimple()) {
            return new Relation(left.sql() + (keepCommas ? ", " : " CROSS JOIN ") + right.sql(), both);
        }
        if (join.isNatural() || !join.getUsingColumns().isEmpty()) {
            return using(
                    join,
                    join.isNatural()
                            ? commonNames()
                            : join.getUsingColumns().stream()
                                    .map(column -> queries.context().name(column.getColumnName()))
                                    .toList());
        }
        String condition = join.getOnExpressions().stream()
                .findFirst()
                .map(on -> queries.expressions(outer.inner(both)).condition(on).sql())
                .orElse("true");
        return new Relation(sql(join, condition), both);
    }

    private String sql(Join join, String condition) {
        String kind = join.isFull() ? " FULL" : join.isLeft() ? " LEFT" : join.isRight() ? " RIGHT" : "";
        return left.sql() + kind + " JOIN " + right.sql() + " ON " + condition;
    }

    private List<String> commonNames() {
        return left.visible().stream()
                .map(field ->
                        field.header() == null ? field.name() : field.name().toUpperCase(Locale.ROOT))
                .filter(name -> OutputField.find(right.visible(), name) != null)
                .toList();
    }

    private Relation using(Join join, List<String> names) {
        Session session = queries.context().session();
        List<OutputField> fields = new ArrayList<>();
        List<OutputField> keys = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>(List.of(Expr.literal(true)));
        for (String name : names) {
            OutputField first = OutputField.require(left.visible(), name);
            OutputField second = OutputField.require(right.visible(), name);
            keys.addAll(List.of(first, second));
            conditions.add(Casts.compare(session, first.value(), "=", second.value()));
            Expr value = join.isFull()
                    ? Functions.call(session, "COALESCE", List.of(first.value(), second.value()))
                    : (join.isRight() ? second : first).value();
            fields.add(new OutputField(first.name(), first.header(), List.of(), value, false));
        }
        Stream.concat(left.fields().stream(), right.fields().stream())
                .forEach(field -> fields.add(keys.contains(field) ? field.merged() : field));
        return new Relation(sql(join, Expr.join(" AND ", conditions)), fields);
    }
}
