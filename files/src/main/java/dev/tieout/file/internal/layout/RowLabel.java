package dev.tieout.file.internal.layout;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The words of a row. Sums and balances are known by arithmetic and shape. Words only settle what those leave open: a
 * row that is shaped like all others, or that nothing adds up to.
 */
record RowLabel(String text) {
    private static final String TOTAL =
            "(grand|sub|sous)?[ -]?(totals?|totale|totaal|totais|totalt)|sum|summa|somme|suma|(zwischen|gesamt|end)?summe|gesamt|razem|celkem|итого|всего|合計|合计|小計|小计|합계";
    private static final String BALANCE =
            "balance|\\p{L}*saldo|solde|\\p{L}*kontostand|(brought|carried) forward|остаток|残高|余额";
    private static final String OPENING =
            "opening|start|beginning|previous|initial|inicial|iniziale|anterior|brought|b/f|anfangs|begin|ancien|alter|ingående|inngående|期初";
    private static final String CLOSING =
            "closing|ending|end\\b|final|carried|c/f|endsaldo|schluss|eind|nouveau|neuer|utgående|期末";
    private static final Pattern ONLY_TOTAL = Pattern.compile("(" + TOTAL
            + ")( (general|général|geral|amount|result))?|(sub ?total|sous total|zwischensumme|grand total) .*");
    private static final Pattern HAS_TOTAL = Pattern.compile("(?<!\\p{L})(" + TOTAL + ")(?!\\p{L})");
    private static final Pattern HAS_BALANCE = Pattern.compile(BALANCE);
    private static final Pattern HAS_OPENING = Pattern.compile("(?<!\\p{L})(" + OPENING + ")");
    private static final Pattern HAS_CLOSING = Pattern.compile("(?<!\\p{L})(" + CLOSING + ")");
    private static final Pattern OTHER_WORDS = Pattern.compile("(" + OPENING + "|" + CLOSING + "|" + BALANCE
            + ")\\p{L}?|\\b(as|at|of|on|the|period|forward|per|au|am)\\b|\\P{L}");
    private static final Pattern NO_LETTERS = Pattern.compile("[^\\p{L}/]+");
    private static final int LONGEST = 200;
    private static final int STEM = 5;
    private static final int STEM_OF_IDEOGRAPHS = 2;

    static RowLabel of(String words) {
        String start = words.substring(0, Math.min(LONGEST, words.length()));
        return new RowLabel(NO_LETTERS
                .matcher(start.toLowerCase(Locale.ROOT))
                .replaceAll(" ")
                .strip());
    }

    List<String> words() {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    boolean isTotal() {
        return ONLY_TOTAL.matcher(text).matches();
    }

    boolean mentionsTotal() {
        return HAS_TOTAL.matcher(text).find();
    }

    boolean mentionsBalance() {
        return HAS_BALANCE.matcher(text).find();
    }

    boolean mentionsOpening() {
        return mentionsBalance() && HAS_OPENING.matcher(text).find();
    }

    boolean mentionsClosing() {
        return mentionsBalance() && HAS_CLOSING.matcher(text).find();
    }

    /** Tells "Opening balance as at" from "Final balance of invoice". */
    boolean isOpeningOrClosing() {
        return (mentionsOpening() || mentionsClosing())
                && OTHER_WORDS.matcher(text).replaceAll("").isEmpty();
    }

    /** Returns the pieces that it shares with a label that differs, as "saldo" in Anfangssaldo and Endsaldo. */
    List<String> stemsSharedWith(RowLabel other) {
        int length = text.codePoints().anyMatch(c -> c >= 0x3000) ? STEM_OF_IDEOGRAPHS : STEM;
        return IntStream.rangeClosed(0, text.equals(other.text) ? -1 : text.length() - length)
                .mapToObj(at -> text.substring(at, at + length))
                .filter(stem -> !stem.contains(" ") && other.text.contains(stem))
                .toList();
    }
}
