package dev.tieout.file.internal;

import dev.tieout.file.FileInput;
import dev.tieout.file.ReadOptions;
import dev.tieout.file.ReadResult;
import dev.tieout.file.internal.read.TableReader;
import dev.tieout.table.ColumnType;
import dev.tieout.table.RunOptions;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.job.Heap;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.text.JsonText;
import dev.tieout.table.internal.text.Names;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What the embedded engine and the reader of one file tell each other about columns, beyond what a table holds. */
public final class ColumnNotes {
    private final Map<String, Optional<ColumnType>> expected = new LinkedHashMap<>();
    private final List<String> expectedJson = new ArrayList<>();
    private final IdentityHashMap<Column, int[]> offsets = new IdentityHashMap<>();
    private final Set<Column> json = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Null in notes that nobody will read, so that reading a CSV file loads no JSON parser. */
    private final @Nullable JsonText spelling;

    /** Returns notes that nobody will read. */
    public static ColumnNotes none() {
        return new ColumnNotes(null);
    }

    /** Starts notes for a reader that holds JSON in a spelling of its own. */
    public ColumnNotes(@Nullable JsonText spelling) {
        this.spelling = spelling;
    }

    /** Reads files in parallel, each with the options and notes at its position. */
    public static List<ReadResult> loadAll(
            List<Path> files, List<ReadOptions> options, IntFunction<ColumnNotes> notes, RunOptions run) {
        long[] sizes = files.stream()
                .mapToLong(file -> file.getFileSystem().equals(FileSystems.getDefault())
                        ? file.toFile().length()
                        : 0)
                .toArray();
        long bytes = Arrays.stream(sizes).sum();
        Job job = Job.start(run);
        IntFunction<ReadResult> read = i -> {
            double share = bytes == 0 ? 1.0 / sizes.length : (double) sizes[i] / bytes;
            int threads = (int) Math.max(1, Math.round(share * run.threads()));
            return new TableReader(files.get(i).toString(), options.get(i), notes.apply(i), job, threads)
                    .read(files.get(i));
        };
        return Heap.guard(
                run, () -> List.copyOf(job.map(files.size(), bytes < TableReader.WORTH_A_THREAD ? 0 : bytes, read)));
    }

    /** Asks for a column to be read as a type, if the file has it and the options name no other. Null is any type. */
    public void expect(String column, @Nullable ColumnType type) {
        expected.put(column, Optional.ofNullable(type));
    }

    /** Asks for a column as JSON, even where it holds only strings or numbers. */
    public void expectJson(String column) {
        expect(column, ColumnType.TEXT);
        expectedJson.add(column);
    }

    /** Returns the types that the options name and those that are expected, by the place of their columns. */
    public Map<Integer, ColumnType> types(List<String> names, FileInput file) {
        Map<Integer, ColumnType> types = new HashMap<>();
        expected.forEach((column, type) -> type.ifPresent(known -> types.put(Names.find(names, column), known)));
        file.options().columnTypes().forEach((column, type) -> {
            if (file.options().isShared() && Names.find(names, column) < 0) {
                file.notice("it has no column " + Names.quote(column) + " to read as " + type + ".");
            } else {
                types.put(Names.resolve(names, column, file.name()), type);
            }
        });
        return types;
    }

    public List<String> expectedJson() {
        return expectedJson;
    }

    /** Returns the name of the only column that is expected, if that is JSON. It may hold whole records. */
    public Optional<String> soleJsonColumn() {
        return expected.size() == 1 ? expectedJson.stream().findFirst() : Optional.empty();
    }

    public JsonText spelling() {
        return spelling == null ? JsonText.CANONICAL : spelling;
    }

    public boolean keepsOffsets() {
        return spelling != null;
    }

    /** Notes the offset, in seconds, that each instant of a column was written with. */
    public synchronized void noteOffsets(Column column, int[] seconds) {
        offsets.put(column, seconds);
    }

    public int @Nullable [] offsetsOf(Column column) {
        return offsets.get(column);
    }

    public void noteJson(Column column) {
        json.add(column);
    }

    public boolean isJson(Column column) {
        return json.contains(column);
    }
}
