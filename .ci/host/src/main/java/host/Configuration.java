package host;

import dev.tieout.filter.Field;
import dev.tieout.reconcile.Rule;
import dev.tieout.reconcile.Status;
import dev.tieout.store.Definitions;
import dev.tieout.store.Store;
import dev.tieout.table.TieoutException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Reads definitions, and throws unless they read the same under every version of Jackson and SnakeYAML. */
public final class Configuration {
    /** Prints what opening a file says where the SQLite driver is missing. */
    public static void main(String[] args) {
        check();
        try (Store store = Store.open(Path.of(args[0], "host.db"))) {
            System.out.println("Opened " + store);
        } catch (TieoutException e) {
            System.out.println(e.getMessage());
        }
    }

    static void check() {
        List<Rule> rules = Definitions.fromYaml("""
                rules:
                  - name: Norway
                    onlyOpen: true
                    when: {column: Country, operator: isAnyOf, value: [NO, y, off, 0.10]}
                    status: Known Exception
                """).rules();
        Rule meant = Rule.named("Norway")
                .onlyOpen()
                .when(Field.of("Country").isAnyOf("NO", "y", "off", new BigDecimal("0.10")))
                .setTo(Status.KNOWN_EXCEPTION);
        String json = Definitions.toJson(rules);
        if (!rules.equals(List.of(meant))
                || !Definitions.fromJson(json).rules().equals(rules)
                || !json.contains("\"name\": \"Norway\"")
                || !json.contains("0.10")) {
            throw new AssertionError(json);
        }
        String deep = "[".repeat(1001) + "]".repeat(1001);
        for (String document : List.of(deep, "9".repeat(1001), "{\"a\": 1, \"a\": 2}", " ".repeat(9_000_000) + 1)) {
            requireRefused(Definitions::fromJson, document);
            requireRefused(Definitions::fromYaml, document);
        }
        requireRefused(Definitions::fromJson, "[1e99999999999]");
        requireRefused(Definitions::fromYaml, "[&a x, *a]");
        requireRefused(Definitions::fromYaml, "[007]");
    }

    private static void requireRefused(Function<String, Definitions> reader, String document) {
        try {
            reader.apply(document);
        } catch (TieoutException expected) {
            return;
        }
        throw new AssertionError("This was read: " + document.substring(0, Math.min(40, document.length())));
    }
}
