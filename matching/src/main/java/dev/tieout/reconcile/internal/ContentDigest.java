package dev.tieout.reconcile.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tieout.reconcile.HistoryEntry;
import dev.tieout.reconcile.Reconciliation;
import dev.tieout.table.internal.column.Column;
import dev.tieout.table.internal.column.ColumnTable;
import dev.tieout.table.internal.job.Job;
import dev.tieout.table.internal.rows.Rows;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A SHA-256 over pieces that each go in with their length. Stored digests depend on the order and the spelling of the
 * pieces, so neither may ever change.
 */
public final class ContentDigest {
    private final MessageDigest sha256;
    private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);

    public ContentDigest() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the digest of a reconciliation's files, rows, statuses and history. */
    public static String of(Reconciliation reconciliation) {
        ReconciliationState state = ReconciliationState.of(reconciliation);
        return state.log().digest.get(() -> new ContentDigest().addAll(state).hex());
    }

    private ContentDigest addAll(ReconciliationState state) {
        Job job = state.startJob();
        for (int side = 0; side < 2; side++) {
            ColumnTable table = state.inputs().side(side);
            add(table.files().size());
            table.files().forEach(file -> add(file.name()).add(file.sha256()));
            add(table.rowCount()).add(table.columnNames().size());
            for (String name : table.columnNames()) {
                job.checkpoint();
                Column column = table.column(name);
                add(name);
                IntStream.range(0, column.size()).forEach(row -> add(column.text(row)));
            }
        }
        StateArrays states = state.states().flat();
        for (int row = 0; row < states.rowCount(); row++) {
            Mark mark = states.mark(row);
            add(state.ids().id(row))
                    .add(states.matchId(row))
                    .add(Mark.describe(mark.status(), mark.subStatus()))
                    .add(mark.name());
        }
        for (HistoryEntry entry : state.history()) {
            add(entry.at().toString())
                    .add(entry.who())
                    .add(entry.note())
                    .add(entry.detail())
                    .add(entry.matchId().orElse(0))
                    .add(entry.rowIds().size());
            Arrays.stream(Rows.ofIds(entry.rowIds())).forEach(this::add);
        }
        return this;
    }

    public ContentDigest add(long value) {
        sha256.update(number.clear().putLong(value).flip());
        return this;
    }

    public ContentDigest add(@Nullable String text) {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
        add(text == null ? -1 : bytes.length).sha256.update(bytes);
        return this;
    }

    /** Adds amounts by their value, whatever their scale. */
    public ContentDigest add(Map<String, BigDecimal> byCurrency) {
        add(byCurrency.size());
        new TreeMap<>(byCurrency)
                .forEach((currency, amount) ->
                        add(currency).add(amount.stripTrailingZeros().toPlainString()));
        return this;
    }

    public String hex() {
        return HexFormat.of().formatHex(sha256.digest());
    }
}
