package io.riskdiag.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.riskdiag.model.row.RowKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** With the input on a Kafka cluster of its own. */
class KafkaClockTest extends ClockCases {
  private Rig input;

  @Override
  Upstream upstream() throws Exception {
    input = new Rig(folder.resolve("input"));
    return new Upstream() {
      @Override
      public Map<String, String> settings() {
        return Map.of(
            "source.kafka.bootstrap-servers", input.settings.get("kafka.bootstrap-servers"));
      }

      @Override
      public void partitions(int count) throws Exception {
        if (input.topics.admin.listTopics().names().get().isEmpty()) {
          input.topics.create(Topics.INPUT, count);
        } else {
          input
              .topics
              .admin
              .createPartitions(Map.of(Topics.INPUT, NewPartitions.increaseTo(count)))
              .all()
              .get();
        }
      }

      @Override
      public void send(int partition, Object message) {
        input.topics.send(Topics.INPUT, partition, message);
      }

      @Override
      public void flush() throws Exception {
        input.topics.flush();
      }

      @Override
      public void stop() throws IOException {
        input.stopBroker();
      }

      @Override
      public void start() throws Exception {
        input.restartBroker(Map.of());
      }
    };
  }

  @AfterEach
  void stopInput() throws IOException {
    rig.endJobs();
    input.close();
  }

  @Test
  void anOpenTransactionHoldsTheClockAndItsMarkerDoesNot() throws Exception {
    useShortTimes();
    upstream.partitions(1);
    try (var open =
        input.topics.openTransaction(
            "upstream", Topics.INPUT, Events.transaction("M", Events.START, 0))) {
      rig.start();
      awaitWallClock(System.currentTimeMillis() + 4000);
      open.commitTransaction();
    }
    assertThat(texts(rig.awaitRows(RowKind.DIAGNOSES, 3), "windowEnd", "late"))
        .startsWith("2026-03-01T08:00:01Z 0");
  }

  @Test
  void aStartBeforeTheOldestMessageIsRefused() throws Exception {
    upstream.partitions(1);
    upstream.sendAll(1, List.of("{}", "{}"));
    input.topics.deleteBefore(Topics.INPUT, 0, 1);
    rig.settings.put("source.start", "2020-01-01T00:00:00+08:00");
    assertThatThrownBy(rig::start)
        .hasMessageContaining("before the oldest message that merchant_risk_topic-0 still has");
  }
}
