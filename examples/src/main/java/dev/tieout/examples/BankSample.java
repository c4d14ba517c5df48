package dev.tieout.examples;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A made-up ledger and bank statement of any size, with the true answer. */
public final class BankSample {
    private static final String[] SYLLABLES =
            "al ber cor dan el far gil han ir jor kel lin mar nor os pel ran sol tur val".split(" ", -1);
    private static final String[] TRADES = {
        "Foods", "Tools", "Print", "Freight", "Textiles", "Dental", "Motors", "Studio"
    };
    private static final long[] LIST_PRICES = {4900, 9900, 19900, 25000, 50000, 100000};

    private record Entry(int truth, Object[] cells) {}

    private final Random random;
    private final List<String> parties = new ArrayList<>();
    private final List<Entry> ledger = new ArrayList<>();
    private final List<Entry> statement = new ArrayList<>();
    private int invoices = 100_000;
    private int truth;
    private String party = "";
    private String currency = "";
    private LocalDate day = LocalDate.EPOCH;

    /** Makes about this many rows, over both tables. */
    public BankSample(long seed, int rows) {
        random = new Random(seed);
        while (parties.size() < 10 + rows / 25) {
            String name = pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
            parties.add(Character.toUpperCase(name.charAt(0)) + name.substring(1) + " " + pick(TRADES) + " Ltd");
        }
        while (ledger.size() + statement.size() < rows) {
            truth++;
            party = parties.get((int) (parties.size() * Math.pow(random.nextDouble(), 1.5)));
            currency = random.nextInt(4) == 0 ? "USD" : "EUR";
            day = LocalDate.of(2026, 1, 1).plusDays(random.nextInt(90));
            addEvent(random.nextInt(100), random.nextInt(10) == 0 ? -cents() : cents());
        }
        Collections.shuffle(ledger, random);
        Collections.shuffle(statement, random);
    }

    private void addEvent(int kind, long cents) {
        if (kind < 63) {
            book(quoting(post(cents, null)), cents, 0);
        } else if (kind < 76) {
            post(cents, null);
            book("", cents, 0);
        } else if (kind < 82) {
            String batch = "B" + (10_000 + truth);
            long total = IntStream.range(0, 2 + random.nextInt(5))
                    .mapToLong(i -> postAnother(batch))
                    .sum();
            add(statement, workingDay(0), "DEPOSIT BATCH " + batch, currency, BigDecimal.valueOf(total, 2));
        } else if (kind < 85) {
            book(
                    "",
                    IntStream.range(0, 2 + random.nextInt(3))
                            .mapToLong(i -> postAnother(null))
                            .sum(),
                    0);
        } else if (kind < 90) {
            book(quoting(post(cents, null)), cents - fee(), 0);
        } else if (kind < 92) {
            String reference = quoting(post(cents, null));
            book(reference, cents, 0);
            book("REVERSAL " + reference, -cents, 3);
            book(reference, cents, 7);
        } else if (kind < 96) {
            addMistake(cents);
        } else if (kind < 98) {
            post(cents, null);
        } else if (kind < 99) {
            book("", cents, 0);
        } else {
            add(statement, workingDay(0), "ACCOUNT CHARGE", currency, BigDecimal.valueOf(-fee(), 2));
        }
    }

    /** Payments that no pass should take, and that suggestions are for. */
    private void addMistake(long cents) {
        int invoice = post(cents, null);
        switch (random.nextInt(6)) {
            case 0 -> book(quoting((int) swapDigits(invoice)), cents - fee(), 0);
            case 1 -> book("", Long.signum(cents) * swapDigits(Math.abs(cents)), 0);
            case 2 -> book("", -cents, 0);
            case 3 -> book("", cents, 8 + random.nextInt(20));
            case 4 -> book("", cents - fee(), 0);
            default -> book("PART PAYMENT " + invoice, cents / 2, 0);
        }
    }

    private int post(long cents, @Nullable String batch) {
        BigDecimal amount = BigDecimal.valueOf(Math.abs(cents), 2);
        add(
                ledger,
                day,
                party,
                "INV-" + ++invoices,
                batch,
                currency,
                cents > 0 ? amount : null,
                cents > 0 ? null : amount);
        return invoices;
    }

    private long postAnother(@Nullable String batch) {
        long cents = cents();
        post(cents, batch);
        return cents;
    }

    /** Banks cut names at 18 characters and write them in capitals. */
    private void book(String message, long cents, int daysLate) {
        String name = party.substring(0, Math.min(18, party.length())).toUpperCase(Locale.ROOT);
        add(
                statement,
                workingDay(daysLate),
                (cents > 0 ? "FROM " : "TO ") + name + "/" + message,
                currency,
                BigDecimal.valueOf(cents, 2));
    }

    private void add(List<Entry> table, @Nullable Object... cells) {
        table.add(new Entry(truth, cells));
    }

    private LocalDate workingDay(int daysLate) {
        return day.plusDays(daysLate)
                .datesUntil(LocalDate.MAX)
                .filter(date -> date.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0)
                .skip(random.nextInt(3))
                .findFirst()
                .orElseThrow();
    }

    private String quoting(int invoice) {
        return pick(new String[] {"INV-", "inv ", "INV", "PAYMENT INV-00", "YOUR INV "}) + invoice;
    }

    private long cents() {
        return random.nextInt(5) == 0
                ? LIST_PRICES[random.nextInt(LIST_PRICES.length)]
                : Math.round(3000 * StrictMath.pow(300, random.nextDouble()));
    }

    private long fee() {
        return 50L * (1 + random.nextInt(40));
    }

    private long swapDigits(long number) {
        char[] digits = Long.toString(number).toCharArray();
        int at = 1 + random.nextInt(digits.length - 2);
        char first = digits[at];
        digits[at] = digits[at + 1];
        digits[at + 1] = first;
        return Long.parseLong(new String(digits));
    }

    private String pick(String[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Returns the ledger's rows. */
    public Table ledger() {
        return table(
                ledger,
                Table.builder()
                        .column("Date", ColumnType.DATE)
                        .column("Party", ColumnType.TEXT)
                        .column("Invoice", ColumnType.TEXT)
                        .column("Batch", ColumnType.TEXT)
                        .column("Currency", ColumnType.TEXT)
                        .column("Received", ColumnType.NUMBER)
                        .column("Paid", ColumnType.NUMBER));
    }

    /** Returns the statement's rows. */
    public Table statement() {
        return table(
                statement,
                Table.builder()
                        .column("Booked", ColumnType.DATE)
                        .column("Description", ColumnType.TEXT)
                        .column("Currency", ColumnType.TEXT)
                        .column("Amount", ColumnType.NUMBER));
    }

    private static Table table(List<Entry> entries, Table.Builder table) {
        entries.forEach(entry -> table.row(entry.cells));
        return table.build();
    }

    /** Returns a number that the rows which belong together share, for an ID in a reconciliation of the two tables. */
    public int truthOf(long id) {
        return (id <= ledger.size() ? ledger.get((int) id - 1) : statement.get((int) id - 1 - ledger.size())).truth;
    }
}
