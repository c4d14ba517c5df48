package dev.tieout.embedded;

import static java.util.Objects.requireNonNull;

import dev.tieout.embedded.internal.Allowance;
import dev.tieout.embedded.internal.DeclaredTable;
import dev.tieout.embedded.internal.DuckDatabase;
import dev.tieout.embedded.internal.ParquetLoader;
import dev.tieout.embedded.internal.expr.Problem;
import dev.tieout.embedded.internal.expr.Session;
import dev.tieout.embedded.internal.query.Catalog;
import dev.tieout.embedded.internal.query.Translation;
import dev.tieout.embedded.internal.schema.Declaration;
import dev.tieout.embedded.internal.schema.DeclaredColumn;
import dev.tieout.embedded.internal.schema.InformationSchema;
import dev.tieout.embedded.internal.variant.VariantText;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.ReadResult;
import dev.tieout.file.internal.ColumnNotes;
import dev.tieout.source.Dialect;
import dev.tieout.source.GuardedSql;
import dev.tieout.table.Table;
import dev.tieout.table.TieoutException;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.spec.Lists;
import dev.tieout.table.internal.spec.Require;
import dev.tieout.table.internal.text.Names;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Starts DuckDB while the files are being read, loads the tables and seals it. A failure leaves nothing open. */
final class Loading {
    private record TextFile(List<String> name, Path path, ReadOptions options, ColumnNotes notes) {}

    private record ParquetInput(Path path, ReadOptions options) {}

    private final List<TableOrigin> parquetOrigins = new ArrayList<>();
    private final Job job;
    private final Allowance allowance;
    private final Clock clock;
    private final List<Declaration> declarations;
    private final Map<List<String>, Table> tables = new LinkedHashMap<>();
    private final Map<List<String>, ParquetInput> parquetFiles = new LinkedHashMap<>();
    private final Map<List<String>, TextFile> otherFiles = new LinkedHashMap<>();
    /** The name of the rows that each declared table has been given. */
    private final Map<Declaration, List<String>> fixtures = new HashMap<>();

    Loading(Job job, Allowance allowance, Clock clock, List<Declaration> declarations) {
        this.allowance = allowance;
        this.job = job;
        this.clock = clock;
        this.declarations = declarations;
    }

    void add(List<String> name, Table table) {
        claim(name);
        tables.put(name, table);
    }

    void add(List<String> name, Path file, ReadOptions options) {
        Optional<Declaration> declaration = claim(name);
        if (ParquetLoader.isParquet(file)) {
            Require.that(
                    options.shared()
                            .withoutDigest()
                            .equals(ReadOptions.defaults().shared().withoutDigest()),
                    "A Parquet file takes no ReadOptions: " + file + " declares its own types.");
            parquetFiles.put(name, new ParquetInput(file, options));
        } else {
            ColumnNotes notes = new ColumnNotes(VariantText.STORED);
            declaration.ifPresent(declared -> declared.announce(notes));
            otherFiles.put(name, new TextFile(name, file, options, notes));
        }
    }

    /** Finds the declaration of a table. Either name may leave out the database and the schema. */
    private Optional<Declaration> claim(List<String> name) {
        List<Declaration> found =
                declarations.stream().filter(one -> one.name().equals(name)).toList();
        if (found.isEmpty()) {
            found = declarations.stream()
                    .filter(one -> one.view() == null
                            && (Catalog.endsWith(one.name(), name) || Catalog.endsWith(name, one.name())))
                    .toList();
        }
        Require.that(
                found.size() < 2, "Several declared tables could be " + Catalog.show(name) + ". Write its whole name.");
        for (Declaration declaration : found) {
            Require.that(
                    declaration.view() == null, Catalog.show(name) + " is declared as a view, which takes no rows.");
            Require.that(
                    fixtures.put(declaration, name) == null,
                    "The declared table " + Catalog.show(declaration.name()) + " is given rows twice.");
        }
        return found.stream().findFirst();
    }

    <T> T run(BiFunction<DuckDatabase, List<Catalog.Entry>, T> owner) {
        AtomicReference<DuckDatabase> opened = new AtomicReference<>();
        try {
            job.parallel(2, task -> {
                if (task == 0) {
                    opened.set(DuckDatabase.open(allowance));
                } else {
                    readFiles();
                    Translation.warmUp();
                    DuckDatabase.warmUp();
                }
            });
            DuckDatabase database = requireNonNull(opened.get());
            List<Catalog.Entry> entries = load(database);
            database.seal();
            return owner.apply(database, List.copyOf(entries));
        } catch (RuntimeException | Error e) {
            Optional.ofNullable(opened.get()).ifPresent(DuckDatabase::close);
            throw e;
        }
    }

    /** Returns where each table came from, once they are read. */
    List<TableOrigin> origins() {
        return Lists.plus(
                tables.entrySet().stream()
                        .map(table -> TableOrigin.of(table.getKey(), table.getValue()))
                        .toList(),
                parquetOrigins);
    }

    private void readFiles() {
        parquetFiles.forEach(
                (name, file) -> parquetOrigins.add(TableOrigin.ofParquet(name, file.path, file.options, job)));
        List<TextFile> files = List.copyOf(otherFiles.values());
        List<ReadResult> results = ColumnNotes.loadAll(
                files.stream().map(TextFile::path).toList(),
                files.stream().map(TextFile::options).toList(),
                i -> files.get(i).notes,
                job.remainingOptions());
        for (int i = 0; i < files.size(); i++) {
            tables.put(files.get(i).name, results.get(i).logNotices());
        }
    }

    private List<Catalog.Entry> load(DuckDatabase database) {
        Map<List<String>, Catalog.Entry> plain = new LinkedHashMap<>();
        tables.forEach((name, table) -> plain.put(
                name,
                database.heapTables()
                        .add(
                                name,
                                table,
                                otherFiles.containsKey(name) ? otherFiles.get(name).notes : ColumnNotes.none(),
                                job)));
        parquetFiles.forEach((name, file) -> plain.put(name, ParquetLoader.load(database, name, file.path, job)));
        InformationSchema columns = new InformationSchema();
        List<Catalog.Entry> entries = new ArrayList<>();
        for (Declaration declared : declarations) {
            if (declared.view() != null) {
                entries.add(new Catalog.Entry(
                        declared.name(), "", declared.columnNames(), List.of(), null, true, declared.view()));
                continue;
            }
            List<String> given = fixtures.getOrDefault(declared, declared.name());
            List<String> name = given.size() > declared.name().size() ? given : declared.name();
            entries.add(new DeclaredTable(
                            database,
                            new Declaration(name, declared.columns(), null),
                            plain.remove(given),
                            new Session(clock, job))
                    .load());
            columns.add(name, declared.columns());
        }
        for (Catalog.Entry table : plain.values()) {
            entries.add(table);
            columns.add(
                    table.name(),
                    IntStream.range(0, table.headers().size())
                            .mapToObj(i -> InformationSchema.inferred(
                                    table.headers().get(i).toUpperCase(Locale.ROOT),
                                    table.types().get(i)))
                            .toList());
        }
        // A view may read this table too, so it is there, still without the views, while they are checked.
        List<Catalog.Entry> described = describe(database, columns);
        Catalog catalog = new Catalog(Lists.plus(entries, described), List.of());
        entries.stream()
                .filter(entry -> entry.view() != null)
                .forEach(view -> columns.add(view.name(), columnsOf(view, catalog)));
        database.heapTables().remove(described);
        return Lists.plus(entries, describe(database, columns));
    }

    private List<Catalog.Entry> describe(DuckDatabase database, InformationSchema columns) {
        return columns.tables().entrySet().stream()
                .map(table -> database.heapTables().add(table.getKey(), table.getValue(), job))
                .toList();
    }

    private List<DeclaredColumn> columnsOf(Catalog.Entry view, Catalog catalog) {
        String name = view.name().stream().map(Names::quote).collect(Collectors.joining("."));
        try {
            List<Translation.Output> outputs = Heap.guard(
                            job.options(),
                            () -> Translation.of(
                                    GuardedSql.of("SELECT * FROM " + name, Dialect.SNOWFLAKE),
                                    catalog,
                                    new Session(clock, job)))
                    .outputs();
            Names.requireDistinctOutputs(
                    outputs.stream().map(Translation.Output::name).toList());
            return outputs.stream()
                    .map(output -> InformationSchema.inferred(output.name(), Optional.of(output.type())))
                    .toList();
        } catch (Problem problem) {
            throw new TieoutException(
                    problem.code(), "The view " + view + " cannot be declared. " + problem.getMessage());
        }
    }
}
