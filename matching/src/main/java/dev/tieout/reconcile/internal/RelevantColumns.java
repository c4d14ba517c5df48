package dev.tieout.reconcile.internal;

import dev.tieout.filter.Field;
import dev.tieout.match.ColumnRoles;
import dev.tieout.reconcile.Rule;
import dev.tieout.table.internal.text.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The columns of one source on which its statuses rest: those of the spec, the rules and the roles. */
final class RelevantColumns {
    private final Set<String> names = new HashSet<>();
    private final boolean knowsAmount;

    RelevantColumns(Inputs inputs, int side, List<Rule> rules) {
        ColumnRoles roles = inputs.inference().roles();
        this.knowsAmount = roles.amount().isPresent();
        Field.Scope other = side == 0 ? Field.Scope.SOURCE2 : Field.Scope.SOURCE1;
        List<String> all = inputs.side(side).columnNames();
        Stream.of(
                        inputs.details().spec().passes().stream().flatMap(pass -> pass.columnsOf(side + 1).stream()),
                        Stream.of(roles.amount(), roles.currency(), roles.date())
                                .flatMap(Optional::stream)
                                .map(columns -> RoleInference.nameIn(side, columns)),
                        rules.stream()
                                .flatMap(rule -> rule.fields().stream())
                                .filter(field -> field.scope() != other)
                                .map(Field::name))
                .flatMap(Function.identity())
                .map(name -> Names.find(all, name))
                .filter(found -> found >= 0)
                .forEach(found -> names.add(all.get(found)));
    }

    /** Tells whether a change in this column ends what a pass or a rule made of a row. */
    boolean bearsOnMatching(String column) {
        return names.contains(column);
    }

    /** Tells whether it ends a person's decision. Where no amount is known, any column might be the one that they went by. */
    boolean bearsOnDecisions(String column) {
        return !knowsAmount || names.contains(column);
    }
}
