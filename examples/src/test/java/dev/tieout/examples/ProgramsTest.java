package dev.tieout.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.testing.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    @TempDir
    private Path scratch;

    @Test
    void theMonthEndEndsWithNoOpenRow() throws Exception {
        assertThat(Checkout.run(Jvm.running(MonthEnd.class, List.of()), scratch))
                .contains("Matched rows 4, 5, 12.", "Refreshed: 1 row added")
                .containsPattern("Open +0.00 +0.00 +0.00");
    }

    @Test
    void theQuarterClosesWithNothingOutstanding() throws Exception {
        String[] months = Checkout.run(Jvm.running(QuarterClose.class, List.of()), scratch)
                .split("(?m)^(?=Bank, )", -1);

        assertThat(months)
                .hasSize(3)
                .allSatisfy(month ->
                        assertThat(month).contains("Approved by controller").containsPattern("Difference +0.00"));
        assertThat(months[1]).containsPattern("CHQ-501 +2026-01-28 +31 +-300.00");
        assertThat(months[2]).contains("Left out 1 row").doesNotContain("Outstanding:");
    }

    @Test
    void theBankStatementGetsSuggestionsForWhatIsLeft() throws Exception {
        assertThat(Checkout.run(Jvm.running(BankStatement.class, List.of()), scratch))
                .containsPattern("Open +10 +12 +22")
                .contains("two digits swapped in 100161 and 100611");
    }

    @Test
    void ordersAreFollowedToTheBank() throws Exception {
        assertThat(Checkout.run(Jvm.running(OrdersToBank.class, List.of()), scratch))
                .containsPattern("SO-1006 +215.00 +Complete")
                .containsPattern("SO-1004 +45.00 +Cancelled out")
                .containsPattern("SO-1007 +72.35 +Open in the second step")
                .contains("Not paid out yet: 69.95");
    }

    @Test
    void theBankPassesAreCompleteAndPrecise() {
        BankAccuracy accuracy = BankAccuracy.of(new BankSample(2, 20_000));
        assertThat(accuracy.recall()).isGreaterThan(0.95);
        assertThat(accuracy.precision()).isGreaterThan(0.998);
        assertThat(accuracy.topSuggestion()).isGreaterThan(0.97);
        assertThat(accuracy.confidentSuggestions()).isGreaterThan(0.95);
    }

    @Test
    void theNotebookRunsInJShell() throws Exception {
        String jshell =
                Path.of(System.getProperty("java.home"), "bin", "jshell").toString();
        ProcessBuilder notebook = new ProcessBuilder(
                        jshell,
                        "-R-XX:TieredStopAtLevel=1",
                        "-J-XX:TieredStopAtLevel=1",
                        "-J-Djava.util.prefs.userRoot=" + scratch,
                        "--class-path",
                        System.getProperty("java.class.path"),
                        "--startup",
                        Checkout.ROOT.resolve("cli/shell.jsh").toString(),
                        Checkout.ROOT.resolve("examples/notebook.jsh").toString())
                .redirectErrorStream(true);
        assertThat(Checkout.run(notebook, scratch))
                .contains("Surplus duplicate")
                .containsPattern("Known Exception +0 +1 +1")
                .doesNotContain("Error", "TieoutException");
    }
}
