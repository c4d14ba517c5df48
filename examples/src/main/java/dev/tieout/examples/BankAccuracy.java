package dev.tieout.examples;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Status;
import dev.tieout.reconcile.Suggestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * How the passes of {@link BankStatement} and the built-in suggestions do on a sample whose answer is known.
 *
 * @param recall of the rows that have a partner, the share in a match with exactly the right rows
 * @param precision of the matches, the share with exactly the right rows
 * @param topSuggestion of the Open rows that have a partner, the share whose best suggestion names one
 * @param confidentSuggestions of the suggestions scored over 0.9, the share that are right
 */
public record BankAccuracy(double recall, double precision, double topSuggestion, double confidentSuggestions) {
    /** Reconciles the sample and scores the result. */
    public static BankAccuracy of(BankSample sample) {
        Reconciliation result = BankStatement.reconcile(sample.ledger(), sample.statement());
        Map<Integer, List<Long>> truth = LongStream.rangeClosed(
                        1, result.overview().total())
                .boxed()
                .collect(Collectors.groupingBy(sample::truthOf));
        List<Long> matchable = truth.values().stream()
                .filter(ids -> ids.size() > 1)
                .flatMap(List::stream)
                .toList();
        List<List<Long>> matches = LongStream.iterate(1, id -> id + 1)
                .mapToObj(result::rowsOfMatch)
                .takeWhile(ids -> !ids.isEmpty())
                .toList();
        List<List<Long>> right = matches.stream()
                .filter(ids -> ids.equals(truth.get(sample.truthOf(ids.get(0)))))
                .toList();

        List<Boolean> confident = new ArrayList<>();
        Map<Long, Boolean> topIsRight = new HashMap<>();
        for (Suggestion suggestion : result.suggestions()) {
            boolean isRight =
                    suggestion.ids().stream().map(sample::truthOf).distinct().count() == 1;
            suggestion.ids().forEach(id -> topIsRight.putIfAbsent(id, isRight));
            if (suggestion.score() > 0.9) {
                confident.add(isRight);
            }
        }
        return new BankAccuracy(
                right.stream().mapToDouble(List::size).sum() / matchable.size(),
                (double) right.size() / matches.size(),
                matchable.stream()
                        .filter(id -> result.row(id).status() == Status.OPEN)
                        .mapToInt(id -> topIsRight.getOrDefault(id, false) ? 1 : 0)
                        .average()
                        .orElse(1),
                confident.stream()
                        .mapToInt(isRight -> isRight ? 1 : 0)
                        .average()
                        .orElse(1));
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%.2f%% matched, %.2f%% precision, top suggestion right for %.1f%%, %.1f%% right of those over 0.9",
                100 * recall,
                100 * precision,
                100 * topSuggestion,
                100 * confidentSuggestions);
    }
}
