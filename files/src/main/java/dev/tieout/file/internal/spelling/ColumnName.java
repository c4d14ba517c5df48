package dev.tieout.file.internal.spelling;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a column's name says of its cells. */
public final class ColumnName {
    private static final Pattern WORD_GAP = Pattern.compile("[^\\p{L}#№]+|(?<=\\p{Ll})(?=\\p{Lu})|(?=#)");
    private static final Pattern IDENTIFIER = Pattern.compile(
            "ids?|ref|reference|référence|referenz|referencia|referência|referentie|riferimento|identifier|key|code|codigo|código"
                    + "|no|nr|nº|#|№|kid|sku|iban|account|acct|konto|compte|cuenta|conta|beleg|voucher|version|номер|код"
                    + "|.*(nummer|referenz|番号|编号|번호)|(beleg|konto|rechnungs|kunden|faktura|ordre|order|bilags)nr");
    private static final Pattern NUMBER = Pattern.compile("number|num|numero|número|numéro");
    private static final Pattern AMOUNT = Pattern.compile(
            "amount|amt|sum|total|balance|debit|credit|débit|crédit|price|fee|net|gross|value|paid|inflow|outflow|saldo|umsatz|soll|haben"
                    + "|montant|importe|importo|valor|monto|belopp|beløp|beløb|kwota|summa|сумма|сума|.*(betrag|bedrag|金額|金额|금액)");
    private static final Pattern DATE =
            Pattern.compile("date|day|time|timestamp|posted|booked|issued|created|fecha|dato|дата|.*(datum|日付|日期)");

    private ColumnName() {}

    /** Tells "Ref", "Invoice No." and "orderId" from "Reference amount" and "Paid on account". */
    public static boolean isIdentifier(String name) {
        List<String> words = words(name);
        if (words.isEmpty()) {
            return false;
        }
        String last = words.get(words.size() - 1);
        boolean numbered = words.size() > 1 && NUMBER.matcher(last).matches();
        boolean leads = words.get(0).matches("nº|№|номер|código|codigo|referencia|référence");
        return (numbered || leads || IDENTIFIER.matcher(last).matches())
                && (!hasWord(name, AMOUNT)
                        || numbered
                        || last.matches("id|no|nr|#|ref|reference|code")
                        || name.matches("(?i)(debit|credit).?account"));
    }

    public static boolean isAmount(String name) {
        return hasWord(name, AMOUNT) && !isIdentifier(name) && !isDate(name);
    }

    public static boolean isDate(String name) {
        return hasWord(name, DATE);
    }

    private static boolean hasWord(String name, Pattern word) {
        return words(name).stream().anyMatch(word.asMatchPredicate());
    }

    private static List<String> words(String name) {
        return WORD_GAP.splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
