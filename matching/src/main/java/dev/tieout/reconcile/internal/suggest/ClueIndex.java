package dev.tieout.reconcile.internal.suggest;

import dev.tieout.reconcile.internal.suggest.Vocabulary.Word;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** For each clue, the items of each source that have it. A clue is a word, its start, or its characters in any order. */
final class ClueIndex {
    /** The start of a word survives the cuts that banks make in names, and most slips. */
    private static final int START = 4;

    /** Each item's clues. The first is its amount's digits in any order. */
    final int[][] ofItem;

    /** The items with each clue, in ascending order, so source1's first. */
    final int[] items;

    private final int[] bounds;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final int wordCount;

    /** A word's own clue is its number. */
    ClueIndex(OpenItems open, Vocabulary vocabulary, Job job) {
        wordCount = vocabulary.words.size();
        int[] looser = vocabulary.words.stream().mapToInt(this::looserClue).toArray();
        ofItem = new int[open.count][];
        long total = 0;
        for (int item = 0; item < open.count; item++) {
            if (item % Job.BLOCK == 0) {
                job.checkpoint();
            }
            ofItem[item] = clues(number("$" + TextWords.sorted(open.digits(item))), vocabulary.ofItem[item], looser);
            total += ofItem[item].length;
        }
        Heap.reserve(4 * total + 100L * numbers.size());
        bounds = Heap.ints(2 * (wordCount + numbers.size()) + 1);
        items = Heap.ints(Heap.arrayLength(total));
        for (int item = 0; item < open.count; item++) {
            for (int clue : ofItem[item]) {
                bounds[2 * clue + open.sideOf(item)]++;
            }
        }
        for (int i = 1; i < bounds.length; i++) {
            bounds[i] += bounds[i - 1];
        }
        for (int item = open.count - 1; item >= 0; item--) {
            for (int clue : ofItem[item]) {
                items[--bounds[2 * clue + open.sideOf(item)]] = item;
            }
        }
    }

    private static int[] clues(int ofAmount, Word[] words, int[] looser) {
        int[] clues = new int[1 + 2 * words.length];
        clues[0] = ofAmount;
        int count = 1;
        for (Word word : words) {
            clues[count++] = word.number;
            boolean isNew = looser[word.number] >= 0;
            for (int i = 1; i < count && isNew; i++) {
                isNew = clues[i] != looser[word.number];
            }
            if (isNew) {
                clues[count++] = looser[word.number];
            }
        }
        return Arrays.copyOf(clues, count);
    }

    private int looserClue(Word word) {
        if (word.text.length() < START) {
            return -1;
        }
        return number(word.isReference ? "~" + TextWords.sorted(word.text) : word.text.substring(0, START));
    }

    private int number(String clue) {
        return wordCount + numbers.computeIfAbsent(clue, unused -> numbers.size());
    }

    /** Returns where one side's items with a clue start among the {@link #items}. */
    int start(int clue, int side) {
        return bounds[2 * clue + side];
    }

    int count(int clue, int side) {
        return bounds[2 * clue + side + 1] - bounds[2 * clue + side];
    }
}
