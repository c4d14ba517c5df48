package dev.tieout.store.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tieout.publish.Answer;
import dev.tieout.publish.Evidence;

/** A gate's answer as its evidence and the digest of that. */
public final class AnswerForm {
    private AnswerForm() {}

    public static JsonNode write(Answer answer) {
        return Json.object("digest", answer.digest(), "evidence", RecordForm.write(answer.evidence()));
    }

    public static Answer read(Node node) {
        return Answer.restore(
                RecordForm.read(node.only("digest", "evidence").get("evidence"), Evidence.class), node.text("digest"));
    }
}
