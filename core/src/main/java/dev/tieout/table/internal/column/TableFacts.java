package dev.tieout.table.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tieout.table.Balances;
import dev.tieout.table.FileDigest;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.internal.spec.Lists;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a table apart from its cells and their origins. */
record TableFacts(@Nullable String name, List<String> notices, List<FileDigest> files, List<Balances> balances) {
    static final TableFacts NONE = new TableFacts(null, List.of(), List.of(), List.of());

    TableFacts {
        notices = List.copyOf(notices);
        files = List.copyOf(files);
        balances = List.copyOf(balances);
    }

    TableFacts plus(TableFacts later) {
        return new TableFacts(
                name == null ? later.name : name,
                union(notices, later.notices),
                union(files, later.files),
                union(balances, later.balances));
    }

    private static <T> List<T> union(List<T> first, List<T> second) {
        Set<T> known = new HashSet<>(first);
        return Lists.plus(
                first, second.stream().filter(item -> !known.contains(item)).toList());
    }

    Optional<BigDecimal> opening() {
        return ofOneAccount().stream().findFirst().map(Balances::opening);
    }

    Optional<BigDecimal> closing() {
        return ofOneAccount().stream().reduce((earlier, later) -> later).map(Balances::closing);
    }

    Optional<StatementPeriod> period() {
        return periods()
                .reduce((a, b) -> new StatementPeriod(
                        Collections.min(List.of(a.first(), b.first())), Collections.max(List.of(a.last(), b.last()))));
    }

    private Stream<StatementPeriod> periods() {
        return balances.stream().map(Balances::period).filter(Objects::nonNull);
    }

    /** Returns the statements from the earliest to the latest, or none if their balances are not of one series. */
    private List<Balances> ofOneAccount() {
        if (balances.stream()
                        .map(one -> one.account() + " " + one.currency())
                        .distinct()
                        .count()
                > 1) {
            return List.of();
        }
        Comparator<StatementPeriod> byDays =
                Comparator.comparing(StatementPeriod::last).thenComparing(StatementPeriod::first);
        return periods().count() < balances.size()
                ? balances
                : balances.stream()
                        .sorted(Comparator.comparing(one -> requireNonNull(one.period()), byDays))
                        .toList();
    }
}
