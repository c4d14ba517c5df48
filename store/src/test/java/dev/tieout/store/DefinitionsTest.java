package dev.tieout.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.check.CheckSuite;
import dev.tieout.filter.Field;
import dev.tieout.match.MatchSpec;
import dev.tieout.query.QuerySpec;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.table.TieoutException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionsTest {
    @Property(tries = 100, seed = "15")
    void whatIsWrittenReadsBackAsJsonAndAsYaml(@ForAll long seed) {
        Samples samples = new Samples(seed);
        MatchSpec spec = samples.spec();
        List<Rule> rules = samples.rules();
        CheckSuite checks = samples.checks();
        QuerySpec query = samples.query();
        for (Function<String, Definitions> reader :
                List.<Function<String, Definitions>>of(Definitions::fromJson, Definitions::fromYaml)) {
            assertThat(reader.apply(Definitions.toJson(spec)).spec()).isEqualTo(spec);
            assertThat(reader.apply(Definitions.toJson(rules)).rules()).isEqualTo(rules);
            assertThat(reader.apply(Definitions.toJson(checks)).checks()).isEqualTo(checks);
            assertThat(reader.apply(Definitions.toJson(query)).query()).isEqualTo(query);
        }
    }

    @Test
    void yamlReadsAsPeopleMeanIt() {
        List<Rule> rules = Definitions.fromYaml("""
                rules:
                  - name: Norway
                    when: {column: Country, operator: isAnyOf, value: [NO, "007", 0.10]}
                    status: Known Exception
                """).rules();
        assertThat(rules)
                .containsExactly(Rule.named("Norway")
                        .when(Field.of("Country").isAnyOf("NO", "007", new BigDecimal("0.10")))
                        .setTo(Status.KNOWN_EXCEPTION));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{rules: [{name: a, sql: x > 1, status: open, onlyopen: true}]} | rules[0] has the unknown field \"onlyopen\". Its fields are name, priority, onlyOpen, when, sql, status, subStatus, adjust. Did you mean \"onlyOpen\"?",
                "{rules: [{name: a, status: open}]} | rules[0] needs exactly one of the fields when, sql.",
                "{rules: [{name: a, sql: x > 1, status: done}]} | rules[0].status must be one of [open, matched, known_exception, resolved].",
                "{rules: [{name: a, sql: x > 1, status: matched}]} | rules[0] is not valid. The rule \"a\" cannot set Matched",
                "{rules: [{name: a, sql: x > 1, status: resolved, subStatus: draft}]} | rules[0] must be given a subStatus that belongs to its status.",
                "{rules: [{name: a, status: open, when: {column: A, operator: '=', value: 007}}]} | 007 is no plain number. Put it in quotes if it is text.",
                "{rules: [{name: a, status: open, when: {column: A, operator: '=', value: {date: 31.1.}}}]} | rules[0].when.value is not valid.",
                "{rules: [{name: a, status: open, when: {all: []}}]} | rules[0].when is not valid. AND and OR need at least one criterion.",
                "{rules: [{name: &n a, sql: *n, status: open}]} | aliases such as *n are not supported",
                "{rules: [], rules: []} | Duplicate field 'rules'",
                "{rules: [ | This is not valid YAML at line 1",
                "` ` | The document is empty."
            })
    void aMistakeIsNamedWithItsPlace(String yaml, String message) {
        assertThatThrownBy(() -> Definitions.fromYaml(yaml).rules())
                .isInstanceOf(TieoutException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aByteOrderMarkAndAnUnquotedTrueAreRead() {
        String json =
                "\uFEFF{\"rules\": {\"name\": \"a\", \"status\": \"open\", \"when\": {\"column\": \"B\", \"operator\": true}}}";
        assertThat(List.of(Definitions.fromJson(json), Definitions.fromYaml(json)))
                .extracting(read -> read.rules().get(0).filter().orElseThrow())
                .containsOnly(Field.of("B").isTrue());
    }

    @Test
    void whatIsPastALimitIsRefused() {
        String deep = "rules: {name: a, status: open, when: " + "{all: ".repeat(900) + "1" + "}".repeat(901);
        assertThatThrownBy(() -> Definitions.fromYaml(deep).rules())
                .hasMessageEndingWith("must be nested 100 deep at most.");
        assertThatThrownBy(() -> Definitions.fromJson("[1e99999999999]"))
                .isInstanceOf(TieoutException.class)
                .hasMessageContaining("out of range");
        for (Function<String, Definitions> reader :
                List.<Function<String, Definitions>>of(Definitions::fromJson, Definitions::fromYaml)) {
            assertThatThrownBy(() -> reader.apply("[".repeat(1001) + "]".repeat(1001)))
                    .isInstanceOf(TieoutException.class)
                    .hasMessageContaining("nesting depth");
            assertThatThrownBy(() -> reader.apply("[" + "9".repeat(1001) + "]"))
                    .isInstanceOf(TieoutException.class)
                    .hasMessageContaining("length");
        }
    }
}
