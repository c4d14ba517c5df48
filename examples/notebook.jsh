// From the root of the checkout: ./tieout shell examples/notebook.jsh
// JShell ends a statement at the first complete line, so a chain keeps its dot at the end of the line.

var vat = Path.of("examples/data/vat");
var source = EmbeddedSource.builder().
    table("LEDGER", vat.resolve("ledger.csv")).
    table("VAT_RETURN", vat.resolve("return.csv")).
    build();

// Look at the data first.
System.out.println(QuerySpec.parse("""
    SELECT VAT_RATE AS "Rate", COUNT(*) AS "Invoices", SUM(GROSS - NET) AS "VAT"
    FROM LEDGER GROUP BY VAT_RATE ORDER BY VAT_RATE;""").run(source));

var query = QuerySpec.parse(Files.readString(vat.resolve("cross-check.sql"))).
    bind("StartDate", LocalDate.of(2026, 1, 1)).
    bind("EndDate", LocalDate.of(2026, 3, 31));
var result = Reconciliation.run(query, source);
System.out.println(result);

// Settle the invoice that was filed twice, and see what the rest amounts to.
var filedTwice = result.explanations().stream().filter(why -> why.reason() == Reason.SURPLUS_DUPLICATE).findFirst().get();
result = result.by("tax", "Filed twice; corrected in the next return").mark(Status.KNOWN_EXCEPTION, filedTwice.id());
System.out.println(result.overview());
System.out.println(result.totals("Gross"));
