package dev.tieout.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.query.QuerySpec;
import dev.tieout.table.Table;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet rows lie in DuckDB's own storage, so they are an oracle for the scan of the heap and for row numbers. */
class HeapAgainstParquetTest {
    /** T and U have one shape and size, and fill more than one of DuckDB's vectors. */
    private static final Map<String, Integer> ROWS = Map.of("T", 2200, "U", 2200, "E", 0);

    private static final List<String> COLUMNS =
            List.of("s", "small", "medium", "wide", "f", "d", "nanos", "far", "zoned", "flag", "nothing");

    /** Columns of the types above from h, which is NULL in some rows. */
    private static final String CELLS = """
            repeat('é', (h % 20)::INT) AS s, ((h % 1999 - 999) * 0.1)::DECIMAL(4, 1) AS small, h * 1000003 - 7 AS medium,
            ((h - 50000)::VARCHAR || '1234567890123456789012.0123456789')::DECIMAL(38, 10) AS wide,
            CASE h % 50 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE (h - 50000) / 7 END AS f,
            DATE '1900-01-01' + h::INT AS d, make_timestamp_ns((h - 50000) * 99999999999977) AS nanos,
            make_timestamp(h * 2500000000001) AS far, to_timestamp(h * 1000 - 7) AS zoned,
            h % 2 = 0 AS flag, NULL::INT AS nothing""";

    /** Each has one order of rows. {x} and {y} stand for columns, and {u} for a table. */
    private static final List<String> SHAPES = List.of(
            "SELECT * FROM {u}",
            "SELECT {x} AS p, {y} AS q, {x} IS NULL AS r FROM t WHERE g > 2",
            "SELECT {x} AS id, id AS {x} FROM t WHERE {y} IS NOT NULL ORDER BY t.id DESC LIMIT 70 OFFSET 5",
            "SELECT {x} FROM t ORDER BY {y} DESC, id",
            "SELECT a.{x} AS p, b.{y} AS q FROM t a JOIN {u} b ON a.id = b.g ORDER BY b.id",
            "SELECT a.{x} AS p, b.{y} AS q FROM t a LEFT JOIN {u} b ON a.g = b.id AND b.flag ORDER BY a.id",
            "SELECT a.{x} AS p, b.{y} AS q FROM t a FULL JOIN {u} b ON a.id = b.id + 900 ORDER BY a.id, b.id",
            "SELECT id, a.{x} AS p, b.{x} AS q FROM {u} a RIGHT JOIN t b USING (id) ORDER BY id",
            "SELECT DISTINCT {x} FROM {u} ORDER BY 1",
            "SELECT {x} FROM t UNION SELECT {x} FROM {u} ORDER BY 1",
            "SELECT {x} FROM t EXCEPT SELECT {x} FROM {u} ORDER BY 1",
            "SELECT g, COUNT({x}) AS n, MIN({y}) AS least FROM {u} GROUP BY ROLLUP (g) ORDER BY 1, 2, 3",
            "SELECT (SELECT COUNT({x}) FROM t) AS p, (SELECT COUNT({x}) FROM {u}) AS q",
            "SELECT {x} AS p, LAG({y}) OVER (ORDER BY id) AS q FROM t ORDER BY id",
            "SELECT {x} FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY {y} ORDER BY id DESC) = 1 ORDER BY id",
            "SELECT {x} FROM t WHERE EXISTS (SELECT 1 FROM {u} b WHERE b.{y} = t.{y} AND b.g = 1) ORDER BY id",
            "WITH c AS (SELECT * FROM t) SELECT a.{x} AS p, b.{y} AS q FROM c a LEFT JOIN c b ON a.g = b.id ORDER BY a.id");

    @TempDir
    Path folder;

    @Test
    void randomQueriesOnSeveralThreadsGiveTheSameRows() throws SQLException {
        EmbeddedSource.Builder files = EmbeddedSource.builder();
        for (String name : ROWS.keySet()) {
            files.table(name, ParquetFiles.write(folder.resolve(name + ".parquet"), rowsOf(name)));
        }
        try (EmbeddedSource oracle = files.build();
                EmbeddedSource inHeap = copyOf(oracle)) {
            queries(new Random(11)).parallelStream()
                    .forEach(sql -> assertThat(run(sql, inHeap)).as(sql).isEqualTo(run(sql, oracle)));
        }
    }

    private static String rowsOf(String name) {
        return "SELECT id, NULLIF(h % 7, 0) AS g, " + CELLS + " FROM (SELECT range AS id, IF(hash(range, '" + name
                + "') % 5 = 0, NULL, hash('" + name + "' || range) % 100000)::BIGINT AS h FROM range("
                + ROWS.get(name) + "))";
    }

    private static EmbeddedSource copyOf(EmbeddedSource source) {
        EmbeddedSource.Builder copy = EmbeddedSource.builder();
        ROWS.keySet().forEach(name -> copy.table(name, run("SELECT * FROM " + name, source)));
        return copy.build();
    }

    private static List<String> queries(Random random) {
        List<String> queries = new ArrayList<>();
        for (String shape : SHAPES) {
            IntStream.range(0, COLUMNS.size())
                    .forEach(i -> queries.add(shape.replace("{x}", COLUMNS.get(i))
                            .replace("{y}", COLUMNS.get(random.nextInt(COLUMNS.size())))
                            .replace("{u}", List.of("t", "u", "u", "e").get(random.nextInt(4)))));
        }
        return queries.stream().distinct().toList();
    }

    private static Table run(String sql, EmbeddedSource source) {
        return QuerySpec.parse(sql).run(source);
    }
}
