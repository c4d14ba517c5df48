package dev.tieout.match.internal;

import dev.tieout.match.Condition;
import dev.tieout.match.Pass;
import dev.tieout.table.ColumnType;
import dev.tieout.table.internal.column.Aligned;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.Grouping;
import dev.tieout.table.internal.column.WordColumn;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.IntList;
import dev.tieout.table.internal.rows.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns the search for a reference inside a text into an equal key. Each text gets the key of the one reference in it whose
 * row meets the other conditions. In sums, the references that a text names together share a key.
 */
final class Mentions {
    /** The texts that fit several references, and the rows of those. */
    final BitSet ambiguous = new BitSet();

    private final BoundPass pass;
    private final BoundCondition search;
    private final int textSide;
    private final int textStart;
    private final int referenceStart;
    private final int[] leaders;
    private final ReferenceFinder finder;
    private final Job job;

    private Mentions(BoundPass pass, BoundCondition search, Job job) {
        this.pass = pass;
        this.search = search;
        this.job = job;
        textSide = search.condition().relation() == Condition.Relation.INSIDE_SOURCE1 ? 0 : 1;
        textStart = pass.start(textSide);
        referenceStart = pass.start(1 - textSide);
        finder = new ReferenceFinder(
                search.values().side(1 - textSide),
                search.values().side(textSide),
                search.condition().tolerance(),
                job);
        leaders = finder.leaders;
    }

    /** Returns null for a pass that searches no text. */
    static @Nullable Mentions of(BoundPass pass, Job job) {
        return pass.conditions.stream()
                .filter(bound -> bound.condition().isInside())
                .findFirst()
                .map(search -> new Mentions(pass, search, job))
                .orElse(null);
    }

    /** Returns the pass with keys in place of references and texts. The keys are chosen among the open items first. */
    BoundPass keyed(IntPredicate isOpen) {
        int[] keys = Heap.ints(pass.itemCount());
        Arrays.setAll(keys, item -> item);
        BitSet usable = pass.unmatchable();
        usable.flip(0, pass.itemCount());
        IntPredicate takesPart = item -> usable.get(item) && isOpen.test(item);
        if (pass.pass.mode() instanceof Pass.Mode.Sums) {
            joinNamedTogether(eachMention(takesPart), keys);
        } else {
            for (int row = 0; row < leaders.length; row++) {
                keys[referenceStart + row] = referenceStart + (leaders[row] < 0 ? row : leaders[row]);
            }
            BitSet inChoices = inChoices();
            chooseReferences(eachMention(item -> inChoices.get(item) && takesPart.test(item)), keys);
        }
        Aligned values = search.values();
        Aligned keyed = new Aligned(
                numbers(keys, 0, pass.leftCount),
                numbers(keys, pass.leftCount, keys.length),
                values.left().nulls(),
                values.right().nulls());
        return pass.with(replacingSearch(pass.conditions, keyed));
    }

    /** Returns the texts that name several references, and the rows of those. Any other text has nothing to choose. */
    private BitSet inChoices() {
        BitSet items = new BitSet();
        for (int text : Rows.where(pass.count(textSide), row -> finder.countIn(row) > 1)) {
            items.set(textStart + text);
            for (int i = 0; i < finder.countIn(text); i++) {
                items.set(referenceStart + finder.namedIn(text, i));
            }
        }
        for (int row = 0; row < leaders.length && !items.isEmpty(); row++) {
            if (leaders[row] >= 0 && items.get(referenceStart + leaders[row])) {
                items.set(referenceStart + row);
            }
        }
        return items;
    }

    /** Returns the references against one copy of each text for each reference that it names. */
    private PairsView eachMention(IntPredicate takesPart) {
        int[] references = Rows.where(leaders.length, row -> leaders[row] >= 0 && takesPart.test(referenceStart + row));
        IntList copies = new IntList();
        IntList copyKeys = new IntList();
        for (int row : Rows.where(pass.count(textSide), text -> takesPart.test(textStart + text))) {
            for (int i = 0; i < finder.countIn(row); i++) {
                copies.add(row);
                copyKeys.add(finder.namedIn(row, i));
            }
        }
        int[] left = textSide == 0 ? copies.toArray() : references;
        int[] right = textSide == 0 ? references : copies.toArray();
        Aligned keys = Aligned.sameType(
                numbers(Rows.pick(leaders, references), 0, references.length),
                numbers(copyKeys.toArray(), 0, copies.size()));
        List<BoundCondition> conditions = pass.conditions.stream()
                .map(bound -> bound.condition().isInside() ? bound : bound.take(left, right))
                .toList();
        return pass.asPairs(
                replacingSearch(conditions, textSide == 0 ? keys.swapped() : keys),
                left,
                Rows.shifted(right, 0, pass.leftCount));
    }

    private void chooseReferences(PairsView view, int[] keys) {
        BoundPass pairs = view.pairs();
        int[] best = pairs.bestCandidates(pairs.conditions, item -> isText(view.items()[item]), job);
        int[] fits = Heap.ints(pass.count(textSide));
        for (int row = 0; row < fits.length; row++) {
            // Where none fits, the first serves to say why.
            if (finder.countIn(row) > 0) {
                keys[textStart + row] = referenceStart + finder.namedIn(row, 0);
            }
        }
        for (int i = 0; i < best.length; i++) {
            int item = view.items()[i];
            if (best[i] >= 0 && isText(item)) {
                boolean isFirst = ++fits[item - textStart] == 1;
                keys[item] = isFirst ? keys[view.items()[best[i]]] : item;
                ambiguous.set(item, !isFirst);
            }
        }
        if (!ambiguous.isEmpty()) {
            int[] contest = Rows.where(best.length, i -> !isText(view.items()[i]) || ambiguous.get(view.items()[i]));
            BoundPass rivals = pairs.take(contest, job);
            int[] wanted = rivals.bestCandidates(rivals.conditions, item -> true, job);
            Arrays.stream(Rows.where(wanted.length, i -> wanted[i] >= 0))
                    .forEach(i -> ambiguous.set(view.items()[contest[i]]));
        }
    }

    private void joinNamedTogether(PairsView view, int[] keys) {
        BoundPass pairs = view.pairs();
        int[] sameKey = Grouping.leaders(BoundPass.keys(pairs.conditions, job), pairs.leftCount, pairs.rightCount, job);
        BitSet withReference = new BitSet();
        for (int i = 0; i < sameKey.length; i++) {
            if (!isText(view.items()[i])) {
                withReference.set(sameKey[i]);
            }
        }
        for (int i = 0; i < sameKey.length; i++) {
            if (withReference.get(sameKey[i])) {
                keys[root(keys, view.items()[i])] = root(keys, view.items()[sameKey[i]]);
            }
        }
        Arrays.setAll(keys, item -> root(keys, item));
    }

    private static int root(int[] parents, int item) {
        int at = item;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    private boolean isText(int item) {
        return (item < pass.leftCount) == (textSide == 0);
    }

    private static List<BoundCondition> replacingSearch(List<BoundCondition> conditions, Aligned keys) {
        return conditions.stream()
                .map(bound -> bound.condition().isInside() ? new BoundCondition(bound.condition(), keys, null) : bound)
                .toList();
    }

    private static Column numbers(int[] values, int from, int to) {
        long[] longs = Heap.allocate(8L * (to - from), () -> new long[to - from]);
        for (int i = 0; i < longs.length; i++) {
            longs[i] = values[from + i];
        }
        return new WordColumn(ColumnType.NUMBER, 0, longs, longs.length, new BitSet());
    }
}
