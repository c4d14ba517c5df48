package dev.tieout.table.internal.text;

import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Resolves the names that users write, and suggests the one they meant. */
public final class Names {
    private static final int LONGEST_COMPARED = 200;

    private Names() {}

    /** Returns the position of the exact name, else of the only one that differs just in case, else -1. */
    public static int find(List<String> names, String name) {
        int found = names.indexOf(name);
        if (found >= 0) {
            return found;
        }
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(name)) {
                if (found >= 0) {
                    return -1;
                }
                found = i;
            }
        }
        return found;
    }

    /** As {@link #find}, but fails with a message that starts with the owner, such as "source2". */
    public static int resolve(List<String> names, String name, String owner) {
        int found = find(names, name);
        if (found < 0) {
            throw new TieoutException(Code.UNKNOWN_COLUMN, noSuchColumn(names, name, owner));
        }
        return found;
    }

    public static String noSuchColumn(List<String> names, String name, String owner) {
        return owner + " has no column " + quote(name) + ". It has "
                + (names.isEmpty() ? "none" : String.join(", ", names)) + "." + didYouMean(names, name);
    }

    /**
     * Returns a sentence with a leading space that offers the nearest candidate, or "" if there is none. One that the
     * name abbreviates is as near as a single typo.
     */
    public static String didYouMean(Collection<String> candidates, String name) {
        record Offer(String name, int distance, boolean abbreviated) {}
        String written = fold(name);
        return candidates.stream()
                .map(candidate -> {
                    String folded = fold(candidate);
                    return new Offer(candidate, editDistance(folded, written, () -> {}), folded.startsWith(written));
                })
                .min(Comparator.comparingInt(
                                (Offer offer) -> offer.abbreviated ? Math.min(1, offer.distance) : offer.distance)
                        .thenComparingInt(Offer::distance))
                .map(nearest -> " Did you mean " + quote(nearest.name) + "?")
                .orElse("");
    }

    /** Refuses a query's result in which two columns have one name. */
    public static void requireDistinctOutputs(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new TieoutException(
                        Code.QUERY_FAILED,
                        "The query gives two columns named " + quote(name) + ". Give each its own alias.");
            }
        }
    }

    /** Returns the name with as many underscores after it as make it new, and adds that to the names taken. */
    public static String unused(String name, Set<String> taken) {
        return taken.add(name) ? name : unused(name + "_", taken);
    }

    /** Writes a name as a quoted SQL identifier. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String fold(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }

    /** Returns the Levenshtein distance, in code points. Long texts take long, so it runs a checkpoint as it goes. */
    public static int editDistance(String first, String second, Runnable checkpoint) {
        int[] a = first.codePoints().toArray();
        int[] b = second.codePoints().toArray();
        int[] costs = IntStream.rangeClosed(0, b.length).toArray();
        for (int i = 1; i <= a.length; i++) {
            if (b.length > LONGEST_COMPARED) {
                checkpoint.run();
            }
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= b.length; j++) {
                int replace = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, 1 + Math.min(costs[j], costs[j - 1]));
            }
        }
        return costs[b.length];
    }
}
