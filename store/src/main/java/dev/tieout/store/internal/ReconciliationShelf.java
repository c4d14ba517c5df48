package dev.tieout.store.internal;

import dev.tieout.reconcile.Reconciliation;
import dev.tieout.reconcile.internal.Snapshot;
import dev.tieout.store.ReconciliationSummary;
import dev.tieout.store.Shelf;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Reconciliations, each with a summary that a list can show. */
public record ReconciliationShelf(Place place) implements Shelf<Reconciliation> {
    @Override
    public void save(String name, Reconciliation value) {
        place.write(Place.name(name), sql -> save(sql, name, value));
    }

    private Reconciliation save(Sql sql, String name, Reconciliation value) throws SQLException {
        Optional<Snapshot> stored =
                new StoredReconciliation(sql, place, name).save(value).state();
        if (stored.isPresent()) {
            summarise(sql, name, stored.get());
        }
        return stored.map(Snapshot::reconciliation).orElse(value);
    }

    private ReconciliationSummary summarise(Sql sql, String name, Snapshot state) throws SQLException {
        ReconciliationSummary summary = SummaryForm.of(name, state);
        new Summaries(sql, place).put(name, "", SummaryForm.write(summary));
        return summary;
    }

    @Override
    public Reconciliation update(String name, UnaryOperator<Reconciliation> change) {
        return place.write(
                Place.name(name),
                sql -> save(sql, name, Place.changed(locked(sql, name).reconciliation(), change)));
    }

    private Snapshot locked(Sql sql, String name) throws SQLException {
        StoredReconciliation stored = new StoredReconciliation(sql, place, name);
        stored.lock();
        Optional<Snapshot> state = stored.find();
        if (state.isEmpty()) {
            throw new Catalogue(sql, place).notFound(name);
        }
        return state.get();
    }

    @Override
    public Optional<Reconciliation> find(String name) {
        return place.read(
                Place.name(name),
                sql -> new StoredReconciliation(sql, place, name).find().map(Snapshot::reconciliation));
    }

    @Override
    public List<String> list() {
        return place.names();
    }

    /** One that format 1 saved has no summary yet, and gets it now. */
    public List<ReconciliationSummary> summaries() {
        Map<String, Optional<ReconciliationSummary>> found = place.read("A summary", sql -> {
            Map<String, Optional<ReconciliationSummary>> byName = new TreeMap<>();
            new Catalogue(sql, place).names().forEach(name -> byName.put(name, Optional.empty()));
            new Summaries(sql, place)
                    .all(SummaryForm::read)
                    .forEach(summary -> byName.replace(summary.name(), Optional.of(summary)));
            return byName;
        });
        return found.entrySet().stream()
                .map(one -> one.getValue()
                        .orElseGet(() -> place.write(
                                one.getKey(), sql -> summarise(sql, one.getKey(), locked(sql, one.getKey())))))
                .toList();
    }

    @Override
    public boolean delete(String name) {
        return place.write(Place.name(name), sql -> {
            boolean existed = new StoredReconciliation(sql, place, name).delete();
            new Summaries(sql, place).delete(name);
            return existed;
        });
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
