package dev.tieout.table.internal;

/** Writes counts for people, the same in every locale. */
public final class Quantity {
    private Quantity() {}

    /** Writes a count with thousands separators. */
    public static String of(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Writes a count and its noun, which takes an s unless the count is one. */
    public static String of(long count, String noun) {
        return of(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns "512 MB", or bytes below that unit. */
    public static String bytes(long bytes) {
        return bytes < 1 << 20 ? of(bytes, "byte") : (bytes >> 20) + " MB";
    }
}
