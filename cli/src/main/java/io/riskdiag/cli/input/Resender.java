package io.riskdiag.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.model.row.DeadLetter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;

/** Sends what dead letters rejected to the input again, and nothing that was counted. */
final class Resender {
  /** Keeps every digit of the numbers that pass through it. */
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final Settings settings;
  private final List<InputBroker.Outgoing> waiting = new ArrayList<>();
  long sent;
  long counted;
  long cut;

  Resender(Settings settings) {
    this.settings = settings;
  }

  void add(DeadLetter letter) {
    if (settings.get(Keys.RULES_TOPIC).equals(letter.source().topic())) {
      return; // a rule change is no event, and is corrected by another
    }
    if (letter.accepted()) {
      counted++;
    } else if (letter.payloadCut()) {
      cut++;
    } else {
      waiting.add(
          new InputBroker.Outgoing(settings.get(Keys.SOURCE_TOPICS).get(0), rejectedPart(letter)));
    }
  }

  int waiting() {
    return waiting.size();
  }

  void flush(InputBroker input) throws Exception {
    input.send(waiting);
    sent += waiting.size();
    waiting.clear();
  }

  private byte[] rejectedPart(DeadLetter letter) {
    byte[] whole =
        letter.payloadBase64() == null
            ? letter.payload().getBytes(UTF_8)
            : Base64.getDecoder().decode(letter.payloadBase64());
    List<Integer> rejected = letter.rejectedRows();
    if (rejected == null) {
      return whole;
    }
    JsonPointer at = settings.mapping().rows();
    try {
      JsonNode message = JSON.readTree(whole);
      if (at == null
          || !(message.at(at) instanceof ArrayNode rows)
          || rows.size() <= Collections.max(rejected)) {
        throw new Failure(
            "only some rows of "
                + letter.source().describe()
                + " were rejected, and the mapping no longer says where its rows are");
      }
      List<JsonNode> kept = rejected.stream().map(rows::get).toList();
      rows.removeAll().addAll(kept);
      return JSON.writeValueAsBytes(message);
    } catch (IOException e) {
      throw new Failure("cannot pick the rejected rows out of " + letter.source().describe(), e);
    }
  }
}
