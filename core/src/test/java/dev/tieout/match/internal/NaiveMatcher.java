package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Condition.Relation;
import dev.tieout.match.MatchSpec;
import dev.tieout.match.Pass;
import dev.tieout.match.Tolerance;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The matching rules, written as directly as possible, to compare the engine with. */
final class NaiveMatcher {
    private final List<String> names;
    private final List<List<Object>> rows = new ArrayList<>();
    private final int leftCount;

    NaiveMatcher(Table left, Table right) {
        this.names = left.columnNames();
        this.leftCount = left.rowCount();
        for (Table table : List.of(left, right)) {
            IntStream.range(0, table.rowCount())
                    .forEach(row -> rows.add(
                            names.stream().map(name -> table.value(row, name)).toList()));
        }
    }

    /** Returns each match as its rows, numbered through both tables. */
    Set<Set<Integer>> match(MatchSpec spec) {
        Set<Set<Integer>> matches = new HashSet<>();
        Set<Integer> open =
                new TreeSet<>(IntStream.range(0, rows.size()).boxed().toList());
        for (Pass pass : spec.passes()) {
            List<Set<Integer>> found = run(pass, open);
            matches.addAll(found);
            found.forEach(open::removeAll);
        }
        return matches;
    }

    private List<Set<Integer>> run(Pass pass, Set<Integer> open) {
        if (pass.mode() instanceof Pass.Mode.Sums sums) {
            return sums(pass, sums, open);
        }
        if (pass.mode() instanceof Pass.Mode.Subsets subsets) {
            return subsets(pass, subsets, open);
        }
        if (pass.mode() instanceof Pass.Mode.Reversals reversals) {
            return reversals(pass, reversals.source1(), open);
        }
        return pass.mode() instanceof Pass.Mode.Groups groups ? groups(pass, groups, open) : pairs(pass, open);
    }

    private List<Set<Integer>> reversals(Pass pass, String amount, Set<Integer> open) {
        List<Condition> eitherWay = pass.conditions().stream()
                .map(c -> c.tolerance() instanceof Tolerance.Days days
                        ? new Condition(c.source1(), c.source2(), Tolerance.days(Math.max(-days.from(), days.to())))
                        : c)
                .toList();
        Pass within = new Pass("", eitherWay, new Pass.Mode.Pairs(), pass.nullsMatch(), pass.zone());
        List<Candidate> candidates = new ArrayList<>();
        for (int a : open) {
            for (int r : open) {
                BigDecimal both = total(List.of(a, r), amount);
                if ((a < leftCount) == (r < leftCount)
                        && both != null
                        && both.signum() == 0
                        && total(List.of(a), amount).signum() > 0
                        && holds(within, a, r)) {
                    candidates.add(candidate(within, a, r));
                }
            }
        }
        return closestFirst(candidates);
    }

    /** Adds a row for each group, with its total and latest dates, and pairs those. */
    private List<Set<Integer>> groups(Pass pass, Pass.Mode.Groups mode, Set<Integer> open) {
        IntPredicate isGrouped = row -> (row < leftCount) == (mode.source() == 1);
        Map<List<Object>, List<Integer>> groups = new HashMap<>();
        Set<Object> spoiled = new HashSet<>();
        spoiled.add(null);
        for (int row : open.stream().filter(isGrouped::test).toList()) {
            List<Object> key = new ArrayList<>(Arrays.asList(cell(row, mode.column())));
            for (Condition c : pass.conditions()) {
                Object value = cell(row, c.source1());
                if (value == null && (!pass.nullsMatch() || c.source1().equals("Amount"))) {
                    spoiled.add(key.get(0));
                }
                if (c.source1().equals("Key")) {
                    key.add(value == null || c.isExact() ? value : plain((String) value));
                }
            }
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
        }
        groups.keySet().removeIf(key -> spoiled.contains(key.get(0)));
        Map<Integer, List<Integer>> members = new HashMap<>();
        List<Candidate> candidates = new ArrayList<>();
        for (List<Integer> group : groups.values()) {
            int first = Collections.min(
                    group,
                    Comparator.comparing((Integer row) -> total(List.of(row), "Amount"))
                            .thenComparing(this::cells, NaiveMatcher::compareLists));
            List<Object> whole = new ArrayList<>(cells(first));
            whole.set(names.indexOf("Amount"), total(group, "Amount"));
            for (String date : List.of("Day", "At")) {
                whole.set(
                        names.indexOf(date),
                        Collections.max(
                                        group.stream()
                                                .map(row -> Arrays.asList(cell(row, date)))
                                                .toList(),
                                        NaiveMatcher::compareLists)
                                .get(0));
            }
            members.put(first, group);
            List<Object> own = rows.set(first, whole);
            open.stream()
                    .filter(row -> !isGrouped.test(row) && holds(pass, Math.min(first, row), Math.max(first, row)))
                    .forEach(row -> candidates.add(candidate(pass, Math.min(first, row), Math.max(first, row))));
            rows.set(first, own);
        }
        return closestFirst(candidates).stream()
                .map(pair -> pair.stream()
                        .flatMap(row -> members.getOrDefault(row, List.of(row)).stream())
                        .collect(Collectors.toSet()))
                .toList();
    }

    private Candidate candidate(Pass pass, int a, int r) {
        return new Candidate(
                a,
                r,
                pass.conditions().stream()
                        .map(c -> c.isInside() ? BigDecimal.ZERO : gap(value(a, c, 1), value(r, c, 2)))
                        .toList());
    }

    private Object value(int row, Condition condition, int source) {
        return signed(cell(row, condition.columnOf(source)), condition, source);
    }

    private static Object signed(Object value, Condition condition, int source) {
        Relation negated = source == 1 ? Relation.SOURCE1_NEGATED : Relation.SOURCE2_NEGATED;
        return value != null && condition.relation() == negated ? ((BigDecimal) value).negate() : value;
    }

    /** Tells whether the two sources' rows among these have totals that agree. */
    private boolean agree(Collection<Integer> match, Condition amount, Tolerance tolerance) {
        Object first =
                signed(total(match.stream().filter(row -> row < leftCount).toList(), amount.source1()), amount, 1);
        Object second =
                signed(total(match.stream().filter(row -> row >= leftCount).toList(), amount.source2()), amount, 2);
        return first != null && second != null && holds(tolerance, first, second, ZoneOffset.UTC);
    }

    private static boolean mentions(String text, String reference, Condition condition) {
        List<String> words = List.of(text.strip().split(" ", -1));
        return IntStream.range(0, words.size())
                .anyMatch(from -> IntStream.rangeClosed(from + 1, words.size())
                        .anyMatch(to -> holds(
                                condition.tolerance(),
                                String.join(" ", words.subList(from, to)),
                                reference.strip(),
                                ZoneOffset.UTC)));
    }

    private static String plain(String text) {
        return text.replace(" ", "").toLowerCase(Locale.ROOT);
    }

    private record Candidate(int a, int r, List<BigDecimal> gaps) {}

    private List<Set<Integer>> pairs(Pass pass, Set<Integer> open) {
        List<Candidate> candidates = new ArrayList<>();
        for (int a : open) {
            for (int r : open) {
                if (a < leftCount && r >= leftCount && holds(pass, a, r)) {
                    candidates.add(candidate(pass, a, r));
                }
            }
        }
        if (pass.mode() instanceof Pass.Mode.UniquePairs) {
            int[] counts = new int[rows.size()];
            candidates.forEach(c -> IntStream.of(c.a, c.r).forEach(row -> counts[row]++));
            return candidates.stream()
                    .filter(c -> counts[c.a] == 1 && counts[c.r] == 1)
                    .map(c -> Set.of(c.a, c.r))
                    .toList();
        }
        for (Condition search :
                pass.conditions().stream().filter(Condition::isInside).toList()) {
            boolean inFirst = search.relation() == Relation.INSIDE_SOURCE1;
            Map<Integer, Set<String>> named = candidates.stream()
                    .collect(Collectors.groupingBy(
                            c -> inFirst ? c.a : c.r,
                            Collectors.mapping(
                                    c -> (String) cell(inFirst ? c.r : c.a, "Key"),
                                    Collectors.mapping(
                                            key -> search.isExact() ? key.strip() : plain(key), Collectors.toSet()))));
            candidates.removeIf(c -> named.get(inFirst ? c.a : c.r).size() > 1);
        }
        return closestFirst(candidates);
    }

    private List<Set<Integer>> closestFirst(List<Candidate> candidates) {
        candidates.sort(Comparator.comparing(Candidate::gaps, NaiveMatcher::compareLists)
                .thenComparing(c -> cells(c.a), NaiveMatcher::compareLists)
                .thenComparing(c -> cells(c.r), NaiveMatcher::compareLists));
        Set<Integer> taken = new HashSet<>();
        List<Set<Integer>> pairs = new ArrayList<>();
        for (Candidate c : candidates) {
            if (!taken.contains(c.a) && !taken.contains(c.r)) {
                taken.addAll(Set.of(c.a, c.r));
                pairs.add(Set.of(c.a, c.r));
            }
        }
        return pairs;
    }

    private List<Set<Integer>> sums(Pass pass, Pass.Mode.Sums sums, Set<Integer> open) {
        Set<Set<Integer>> matches = new HashSet<>();
        for (int row : open) {
            Set<Integer> key = new HashSet<>(Set.of(row));
            for (int size = 0; size < key.size(); ) {
                size = key.size();
                List.copyOf(key).forEach(member -> key.addAll(others(pass, member, open)));
            }
            boolean isOnBothSides = key.size() > 1;
            if (!isOnBothSides && sums.missingAsZero()) {
                key.clear();
                open.stream().filter(other -> holds(pass, row, other)).forEach(key::add);
            }
            if ((isOnBothSides || (sums.missingAsZero() && !key.isEmpty()))
                    && agree(key, sums.amount(), sums.amount().tolerance())) {
                matches.add(key);
            }
        }
        return List.copyOf(matches);
    }

    private List<Set<Integer>> subsets(Pass pass, Pass.Mode.Subsets subsets, Set<Integer> open) {
        Set<Set<Integer>> exact = wishes(pass, subsets, Tolerance.exact(), open);
        Set<Integer> untouched = new HashSet<>(open);
        exact.forEach(untouched::removeAll);
        Set<Set<Integer>> wishes =
                new HashSet<>(wishes(pass, subsets, subsets.amount().tolerance(), untouched));
        wishes.addAll(exact);
        Function<Set<Integer>, BigDecimal> gap = match -> gap(
                signed(
                        total(match.stream().filter(row -> row < leftCount).toList(), subsets.source1()),
                        subsets.amount(),
                        1),
                signed(
                        total(match.stream().filter(row -> row >= leftCount).toList(), subsets.source2()),
                        subsets.amount(),
                        2));
        return wishes.stream()
                .filter(wish -> wishes.stream()
                        .allMatch(other -> other.equals(wish)
                                || Collections.disjoint(wish, other)
                                || (wish.containsAll(other) && gap.apply(wish).compareTo(gap.apply(other)) < 0)))
                .toList();
    }

    private Set<Set<Integer>> wishes(Pass pass, Pass.Mode.Subsets subsets, Tolerance tolerance, Set<Integer> open) {
        Set<Set<Integer>> wishes = new HashSet<>();
        for (int target : open) {
            List<Set<Integer>> fitting = setsOf(others(pass, target, open), subsets.mostRows())
                    .map(set -> Stream.concat(set.stream(), Stream.of(target)).collect(Collectors.toSet()))
                    .filter(match -> match.size() > 1 && agree(match, subsets.amount(), tolerance))
                    .filter(match -> sign(match, subsets.amount(), 1) * sign(match, subsets.amount(), 2) >= 0)
                    .toList();
            int fewest = fitting.stream().mapToInt(Set::size).min().orElse(0);
            fitting.stream()
                    .filter(match -> match.size() == fewest || !(tolerance instanceof Tolerance.Exact))
                    .forEach(wishes::add);
        }
        return wishes;
    }

    private int sign(Set<Integer> match, Condition amount, int source) {
        List<Integer> own =
                match.stream().filter(row -> (row < leftCount) == (source == 1)).toList();
        return ((BigDecimal) signed(total(own, amount.columnOf(source)), amount, source)).signum();
    }

    private static Stream<List<Integer>> setsOf(List<Integer> rows, int mostRows) {
        return Stream.concat(
                Stream.of(List.of()),
                IntStream.range(0, mostRows == 0 ? 0 : rows.size())
                        .boxed()
                        .flatMap(i -> setsOf(rows.subList(i + 1, rows.size()), mostRows - 1)
                                .map(rest -> Stream.concat(Stream.of(rows.get(i)), rest.stream())
                                        .toList())));
    }

    private List<Integer> others(Pass pass, int row, Set<Integer> open) {
        return open.stream()
                .filter(other -> (row < leftCount) != (other < leftCount)
                        && holds(pass, Math.min(row, other), Math.max(row, other)))
                .toList();
    }

    private BigDecimal total(List<Integer> rows, String column) {
        List<BigDecimal> amounts =
                rows.stream().map(row -> (BigDecimal) cell(row, column)).toList();
        return amounts.stream().anyMatch(Objects::isNull)
                ? null
                : amounts.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    boolean holds(Pass pass, int a, int r) {
        for (Condition condition : pass.conditions()) {
            Object x = value(a, condition, 1);
            Object y = value(r, condition, 2);
            if (condition.isInside()) {
                boolean inFirst = condition.relation() == Relation.INSIDE_SOURCE1;
                if (x == null
                        || y == null
                        || !mentions((String) (inFirst ? x : y), (String) (inFirst ? y : x), condition)) {
                    return false;
                }
            } else if ((x == null || y == null)
                    ? !(x == null && y == null && pass.nullsMatch())
                    : !holds(condition.tolerance(), x, y, pass.zone())) {
                return false;
            }
        }
        return true;
    }

    private static boolean holds(Tolerance tolerance, Object a, Object r, ZoneId zone) {
        if (tolerance instanceof Tolerance.Exact) {
            return gap(a, r).signum() == 0;
        }
        if (tolerance instanceof Tolerance.Ignoring) {
            return ((String) a).replace(" ", "").equalsIgnoreCase(((String) r).replace(" ", ""));
        }
        if (r instanceof BigDecimal reference) {
            BigDecimal limit = tolerance instanceof Tolerance.Amount amount
                    ? amount.limit()
                    : tolerance instanceof Tolerance.Percent percent
                            ? reference.abs().multiply(percent.percent()).movePointLeft(2)
                            : (reference.signum() == 0
                                            ? BigDecimal.ONE
                                            : reference.abs().movePointLeft(2))
                                    .multiply(BigDecimal.valueOf(((Tolerance.Within) tolerance).n()));
            return gap(a, r).compareTo(limit) <= 0;
        }
        long days = ChronoUnit.DAYS.between(day(a, zone), day(r, zone));
        return tolerance instanceof Tolerance.Days range
                ? range.from() <= days && days <= range.to()
                : Math.abs(days) <= ((Tolerance.Within) tolerance).n();
    }

    private static LocalDate day(Object value, ZoneId zone) {
        return value instanceof Instant instant ? LocalDate.ofInstant(instant, zone) : (LocalDate) value;
    }

    private static BigDecimal gap(Object a, Object r) {
        if (a instanceof BigDecimal number) {
            return number.subtract((BigDecimal) r).abs();
        }
        if (a instanceof Instant instant) {
            return BigDecimal.valueOf(
                    Duration.between(instant, (Instant) r).abs().toNanos());
        }
        if (a instanceof LocalDate date) {
            return BigDecimal.valueOf(Math.abs(ChronoUnit.DAYS.between(date, (LocalDate) r)));
        }
        return Objects.equals(a, r) ? BigDecimal.ZERO : BigDecimal.ONE;
    }

    @SuppressWarnings("unchecked")
    private static int compareLists(List<?> first, List<?> second) {
        Comparator<Object> order = Comparator.nullsLast((x, y) -> ((Comparable<Object>) x).compareTo(y));
        return Arrays.compare(first.toArray(), second.toArray(), order);
    }

    private Object cell(int row, String column) {
        return rows.get(row).get(names.indexOf(column));
    }

    List<Object> cells(int row) {
        return rows.get(row);
    }
}
