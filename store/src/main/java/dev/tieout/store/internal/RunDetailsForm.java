package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.reconcile.RunDetails;
import java.time.ZoneId;

/** Where a stored reconciliation's rows came from. */
final class RunDetailsForm {
    private RunDetailsForm() {}

    static JsonNode write(RunDetails details) {
        return Json.object(
                "at", details.at().toString(),
                "spec", SpecForm.write(details.spec()),
                "query", details.query().map(QueryForm::write),
                "sources", details.sources(),
                "queryIds", details.queryIds(),
                "zones", details.zones().stream().map(ZoneId::getId).toList());
    }

    static RunDetails read(Node node) {
        node.only("at", "spec", "query", "sources", "queryIds", "zones");
        return new RunDetails(
                node.get("at").instant(),
                SpecForm.read(node.get("spec")),
                node.present("query").map(QueryForm::read),
                node.list("sources", Node::text),
                node.list("queryIds", Node::text),
                node.list("zones", Node::zone));
    }
}
