package dev.tieout.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tieout.close.PeriodClose;
import dev.tieout.embedded.EmbeddedSource;
import dev.tieout.match.MatchSpec;
import dev.tieout.reconcile.Adjustment;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.Refresh;
import dev.tieout.reconcile.Status;
import dev.tieout.report.Report;
import dev.tieout.store.CloseSummary;
import dev.tieout.store.Store;
import dev.tieout.table.RunOptions;
import dev.tieout.table.StatementPeriod;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.TieoutException.Code;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Closes an account period by period, in a store file. With no account, lists the closes.",
        footer =
                "%nExample:%n  tieout close books.csv bank.xml --store closes.db --account Bank --period 2026-01 --on 'Ref = REFERENCE, Amount = AMOUNT' --opening 1000 --closing 1250"
                        + "%n  tieout close --store closes.db --account Bank --period 2026-01 --by clerk --prepare")
final class CloseCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "0..2",
            paramLabel = "FILE",
            description = "The books' rows and the bank's. A period that exists takes them again.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--store", required = true, paramLabel = "FILE.db", description = "Where the closes are kept.")
    private Path storeFile = Path.of("");

    @Option(names = "--account", paramLabel = "NAME", description = "The account.")
    private @Nullable String account;

    @Option(
            names = "--period",
            paramLabel = "PERIOD",
            description = "A month such as 2026-01, or 2026-01-05..2026-01-11.")
    private @Nullable String period;

    @Option(
            names = "--opening",
            paramLabel = "[2:][CUR:]AMOUNT",
            description = "The books' opening balance. With 2: it is the bank's, if its file has none.")
    private List<String> opening = new ArrayList<>();

    @Option(names = "--closing", paramLabel = "[2:][CUR:]AMOUNT", description = "The closing balance, likewise.")
    private List<String> closing = new ArrayList<>();

    @Option(
            names = "--brought-forward",
            paramLabel = "ID",
            split = ",",
            description = "Rows that were outstanding when a first period began.")
    private long[] broughtForward = {};

    @Option(names = "--by", paramLabel = "NAME", description = "Who takes the steps below.")
    private String who = "";

    @Option(names = "--note", paramLabel = "TEXT", description = "The note of the decisions below.")
    private String note = "";

    @Option(names = "--match", paramLabel = "ID,ID", split = ",", description = "Match these rows with each other.")
    private long[] toMatch = {};

    @Option(names = "--resolve", paramLabel = "ID", split = ",", description = "Mark these rows as Resolved.")
    private long[] toResolve = {};

    @Option(
            names = "--adjust",
            paramLabel = "MATCH=KIND",
            description = "Book a match's difference as fee, exchange, rounding or write_off.")
    private Map<Long, Adjustment> toAdjust = new LinkedHashMap<>();

    @Option(names = "--reopen", paramLabel = "REASON", description = "Make an approved close a draft again.")
    private @Nullable String reason;

    @Option(
            names = "--looked-again",
            description = "Confirm that a change to the period before leaves this one as it is.")
    private boolean lookedAgain;

    @Option(names = "--prepare", description = "Sign as the preparer. Exits with 1 if the statement has a fault.")
    private boolean prepare;

    @Option(names = "--approve", description = "Sign as the approver.")
    private boolean approve;

    @Mixin
    private SpecFlags matching = new SpecFlags();

    @Mixin
    private RuleFlags rules = new RuleFlags();

    @Mixin
    private JobFlags job = new JobFlags();

    @ArgGroup(validate = false, heading = FileFlags.HEADING)
    private FileFlags reading = new FileFlags();

    private static final Pattern BALANCE = Pattern.compile("(?:([12]):)?(?:(\\p{Alpha}+):)?([-+]?\\d+(?:\\.\\d+)?)");

    CloseCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Require.that(files.size() != 1, "Give the books' file and the bank's, or neither.");
        Require.that(!files.isEmpty() || Files.isRegularFile(storeFile), "There is no store at " + storeFile + ".");
        boolean lists = account == null && period == null && files.isEmpty() && who.isEmpty();
        Require.that(lists || (account != null && period != null), "Say which close, with --account and --period.");
        rules.read();
        RunOptions options = job.start(
                Stream.of(files.stream(), Stream.of(storeFile), matching.files(), rules.files())
                        .flatMap(Function.identity()),
                console);
        try (Store store = Store.open(storeFile, options)) {
            if (account == null || period == null) {
                store.closeSummaries().forEach(console::print);
                return Tieout.RAN;
            }
            return close(store, account.strip(), period, options);
        }
    }

    private int close(Store store, String account, String period, RunOptions options) {
        StatementPeriod days = days(period);
        List<CloseSummary> others = store.closeSummaries().stream()
                .filter(other -> other.account().equals(account))
                .toList();
        Optional<String> stored = others.stream()
                .filter(other -> days.equals(new StatementPeriod(other.first(), other.last())))
                .map(CloseSummary::name)
                .findFirst();
        Optional<CloseSummary> before = others.stream()
                .filter(other -> other.last().isBefore(days.first()))
                .reduce((earlier, later) -> later);
        before.ifPresent(other -> Require.that(
                other.last().plusDays(1).equals(days.first()),
                "The period after " + Names.quote(other.name()) + " is missing. Close that first."));
        Supplier<Optional<PeriodClose>> previous =
                () -> before.map(other -> store.closes().load(other.name()));
        String name = stored.orElse(account + " " + period);
        Optional<PeriodClose> known = (files.isEmpty()
                        ? Optional.of(store.closes().load(name))
                        : stored.map(store.closes()::load))
                .map(close -> reason == null ? close : close.reopen(who, reason));
        PeriodClose close =
                files.isEmpty() ? known.orElseThrow() : withRows(known, previous.get(), account, days, options);
        if (rules.files().findAny().isPresent()) {
            close = close.work(rows -> rules.apply(rows, null, console));
        }
        close = close.work(this::decide);
        close = withBalances(withBalances(close, opening, PeriodClose::opening), closing, PeriodClose::closing);
        close = broughtForward.length == 0 ? close : close.broughtForward(broughtForward);
        close = lookedAgain
                ? close.lookedAgain(
                        who, previous.get().orElseThrow(() -> Require.invalid("No period comes before this one.")))
                : close;
        boolean fails = prepare && !close.statement().faults().isEmpty();
        close = prepare && !fails ? close.prepare(who) : close;
        store.closes().save(name, approve && !fails ? close.approve(who) : close);
        PeriodClose saved = store.closes().load(name);
        job.write(() -> Report.of(saved));
        console.print(saved);
        return fails ? Tieout.FAILED : Tieout.RAN;
    }

    private Reconciliation decide(Reconciliation rows) {
        Reconciliation decided = toMatch.length == 0 ? rows : rows.by(who, note).matchManually(toMatch);
        decided = toResolve.length == 0 ? decided : decided.by(who, note).mark(Status.RESOLVED, toResolve);
        for (Map.Entry<Long, Adjustment> adjustment : toAdjust.entrySet()) {
            decided = decided.by(who, note).adjust(adjustment.getKey(), adjustment.getValue());
        }
        return decided;
    }

    private PeriodClose withRows(
            Optional<PeriodClose> known,
            Optional<PeriodClose> previous,
            String account,
            StatementPeriod days,
            RunOptions options) {
        Optional<Reconciliation> earlier = known.or(() -> previous).map(PeriodClose::reconciliation);
        MatchSpec spec = earlier.isEmpty() || matching.areGiven()
                ? matching.read()
                : earlier.get().details().spec();
        earlier.map(rows -> rows.details().spec())
                .ifPresent(kept -> Require.that(
                        kept.passes().equals(spec.passes()),
                        "This account is matched on " + kept + ". Leave out --on and --spec."));
        List<Table> read = reading.read(files, /* areEvidence= */ true, options, console);
        if (earlier.isEmpty()) {
            return PeriodClose.of(
                    account, days.first(), days.last(), Reconciliation.of(read.get(0), read.get(1), spec, options));
        }
        boolean hasSql =
                earlier.get().rules().stream().anyMatch(rule -> rule.sql().isPresent());
        try (EmbeddedSource engine = hasSql ? EmbeddedSource.builder().build() : null) {
            UnaryOperator<Refresh> settings = refresh -> engine == null ? refresh : refresh.runningRulesOn(engine);
            if (known.isEmpty()) {
                return previous.orElseThrow().next(days.last(), read.get(0), read.get(1), settings);
            }
            return previous.isEmpty()
                    ? known.get().refresh(read.get(0), read.get(1), settings)
                    : known.get().refresh(previous.get(), read.get(0), read.get(1), settings);
        }
    }

    private interface BalanceSetter {
        PeriodClose set(PeriodClose close, String currency, @Nullable BigDecimal source1, @Nullable BigDecimal source2);
    }

    private static PeriodClose withBalances(PeriodClose close, List<String> values, BalanceSetter setter) {
        PeriodClose result = close;
        for (String value : values) {
            Matcher parts = BALANCE.matcher(value);
            Require.that(
                    parts.matches(),
                    "'" + value + "' is no balance. Write it as 1250.00, EUR:1250.00 or, for the bank, 2:1250.00.");
            BigDecimal amount = new BigDecimal(parts.group(3));
            boolean ofBank = "2".equals(parts.group(1));
            result = setter.set(
                    result, requireNonNullElse(parts.group(2), ""), ofBank ? null : amount, ofBank ? amount : null);
        }
        return result;
    }

    private static StatementPeriod days(String period) {
        String[] ends = period.split("\\.\\.", 2);
        try {
            return ends.length == 2
                    ? new StatementPeriod(LocalDate.parse(ends[0]), LocalDate.parse(ends[1]))
                    : new StatementPeriod(
                            YearMonth.parse(period).atDay(1),
                            YearMonth.parse(period).atEndOfMonth());
        } catch (DateTimeParseException e) {
            throw new TieoutException(
                    Code.INVALID_ARGUMENT, "--period takes a month such as 2026-01, or 2026-01-05..2026-01-11.", e);
        }
    }
}
