package dev.tieout.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.table.ColumnType;
import dev.tieout.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyedDiffOracleTest {
    @Property(tries = 300, seed = "1")
    void countsAndDuplicateKeysAreThoseOfBruteForce(@ForAll long seed) {
        Random random = new Random(seed);
        int keys = 1 + random.nextInt(30);
        List<List<Object>> target = rows(random, keys);
        List<List<Object>> reference = rows(random, keys);

        CheckResult result = DataDiffCheck.between("A", "B").byKey("Id").run(table(target), table(reference));

        List<List<Object>> added = new ArrayList<>();
        List<List<Object>> removed = new ArrayList<>(reference);
        target.stream().filter(row -> !removed.remove(row)).forEach(added::add);
        List<Object> removedKeys =
                removed.stream().map(row -> row.get(0)).collect(Collectors.toCollection(ArrayList::new));
        long changed =
                added.stream().filter(row -> removedKeys.remove(row.get(0))).count();
        assertThat(result.notes().get(0))
                .isEqualTo(String.format(
                        Locale.ROOT,
                        "%d added, %d removed, %d changed, %d the same.",
                        added.size() - changed,
                        removed.size() - changed,
                        changed,
                        target.size() - added.size()));
        assertThat(duplicatesNoted(result, "target")).isEqualTo(duplicateKeys(target));
        assertThat(duplicatesNoted(result, "reference")).isEqualTo(duplicateKeys(reference));
    }

    private static List<List<Object>> rows(Random random, int keys) {
        return Stream.generate(() -> Arrays.<Object>asList(
                        random.nextInt(10) == 0 ? null : random.nextInt(keys),
                        Arrays.asList("", null, "a name that is longer than two words")
                                .get(random.nextInt(3)),
                        Arrays.asList(0.0, Double.NaN, null).get(random.nextInt(3) * random.nextInt(2))))
                .limit(random.nextInt(25))
                .toList();
    }

    private static Table table(List<List<Object>> rows) {
        Table.Builder table = Table.builder()
                .column("Id", ColumnType.NUMBER)
                .column("Name", ColumnType.TEXT)
                .column("Rate", ColumnType.FLOAT);
        rows.forEach(row -> table.row(row.toArray()));
        return table.build();
    }

    private static long duplicateKeys(List<List<Object>> rows) {
        List<Object> keys = rows.stream().map(row -> row.get(0)).toList();
        return keys.stream()
                .distinct()
                .filter(key -> keys.indexOf(key) != keys.lastIndexOf(key))
                .count();
    }

    private static long duplicatesNoted(CheckResult result, String side) {
        return Pattern.compile("The " + side + " has (\\d+) duplicate key")
                .matcher(String.join(" ", result.notes()))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }
}
