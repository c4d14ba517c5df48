package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.check.Observation;
import java.math.BigDecimal;

/** An observation as a document. */
final class ObservationForm {
    private static final Words<Observation.Status> STATUS =
            new Words<>(Observation.Status.values(), constant -> switch (constant) {
                case PASSED -> "passed";
                case ACCEPTED -> "accepted";
                case FAILED -> "failed";
                case NOT_COMPARED -> "not_compared";
                case STARTING -> "starting";
            });

    private ObservationForm() {}

    static JsonNode write(Observation observation) {
        return Json.whole(
                "time", observation.time().toString(),
                "value", observation.value().toString(),
                "status", STATUS.write(observation.status()),
                "variables", observation.variables());
    }

    static Observation read(Node node) {
        node.only("time", "value", "status", "variables");
        return new Observation(
                node.get("time").instant(),
                node.building(() -> new BigDecimal(node.text("value"))),
                STATUS.read(node.get("status")),
                node.present("variables").map(known -> node.map("variables", Node::text)));
    }
}
