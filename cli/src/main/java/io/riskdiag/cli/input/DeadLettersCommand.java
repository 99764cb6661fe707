package io.riskdiag.cli.input;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Tables;
import io.riskdiag.console.model.Causes;
import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.JobTopics;
import io.riskdiag.job.KafkaCluster;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.source.stream.InputBroker;
import io.riskdiag.model.json.Json;
import io.riskdiag.model.json.RowReader;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.RowKind;
import io.riskdiag.sinks.TopicReader;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * A consumer group's offsets mark the letters that were dealt with. What fails again comes back as
 * a new letter, so nothing is forgotten and nothing is sent twice.
 */
@Command(
    name = "dead-letters",
    description = "Lists the open dead letters by cause, or sends them to the input again.")
public final class DeadLettersCommand implements Callable<Integer> {
  private static final int SEND_AT_ONCE = 500;

  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Option(
      names = "--resend",
      description =
          "Sends the rejected messages to the input topic, once. Restart the job with the fix first.")
  private boolean resend;

  @Option(names = "--all", description = "Also lists the letters that --resend has dealt with.")
  private boolean all;

  @Option(names = "--json", description = "Prints each letter, one JSON object a line.")
  private boolean json;

  @Override
  public Integer call() throws Exception {
    if (resend && (all || json)) {
      throw new ParameterException(
          spec.commandLine(), "--resend goes with neither --all nor --json");
    }
    Logging.quiet();
    Settings settings = options.load().settings();
    try (KafkaCluster kafka = KafkaCluster.output(settings)) {
      kafka.id();
      String group = settings.get(Keys.JOB_NAME) + ":resend";
      Map<TopicPartition, OffsetAndMetadata> marks =
          new HashMap<>(
              all
                  ? Map.of()
                  : kafka
                      .admin()
                      .listConsumerGroupOffsets(group)
                      .partitionsToOffsetAndMetadata()
                      .get());
      if (resend) {
        resend(
            settings,
            marks,
            () -> kafka.admin().alterConsumerGroupOffsets(group, marks).all().get());
      } else {
        list(settings, marks);
      }
    }
    return 0;
  }

  private void list(Settings settings, Map<TopicPartition, OffsetAndMetadata> marks)
      throws Exception {
    PrintWriter out = spec.commandLine().getOut();
    Causes causes = new Causes();
    forEachOpen(settings, marks, json ? letter -> out.println(Json.of(letter)) : causes::add);
    if (!json && causes.isEmpty()) {
      out.println(all ? "There is no dead letter." : "There is no open dead letter.");
    }
    Tables.causes(causes).print(out);
  }

  private void resend(
      Settings settings, Map<TopicPartition, OffsetAndMetadata> marks, Callable<?> mark)
      throws Exception {
    Resender resender = new Resender(settings);
    try (InputBroker input = StreamJob.connector(settings).broker()) {
      input.id();
      forEachOpen(
          settings,
          marks,
          letter -> {
            resender.add(letter);
            if (resender.waiting() == SEND_AT_ONCE) {
              resender.flush(input);
              mark.call();
            }
          });
      resender.flush(input);
      if (!marks.isEmpty()) {
        mark.call();
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        "Sent "
            + Words.count(resender.sent, "message")
            + " again, and left out "
            + resender.counted
            + " that had been counted.");
    if (resender.cut > 0) {
      out.println(
          Words.count(resender.cut, "letter")
              + " hold only the start of their message, and were not sent; --all --json shows where the originals are.");
    }
  }

  /**
   * Moves the marks along. A rollback writes a letter again, and that is one message all the same.
   */
  private static void forEachOpen(
      Settings settings,
      Map<TopicPartition, OffsetAndMetadata> marks,
      ThrowingConsumer<DeadLetter, Exception> action)
      throws Exception {
    Map<TopicPartition, OffsetAndMetadata> before = Map.copyOf(marks);
    Predicate<ConsumerRecord<byte[], byte[]>> isOpen =
        record ->
            record.offset()
                >= before.getOrDefault(partitionOf(record), new OffsetAndMetadata(0)).offset();
    Set<DeadLetter.Source> seen = new HashSet<>();
    if (!before.isEmpty()) {
      try (TopicReader reader = JobTopics.reader(settings, RowKind.DEAD_LETTERS)) {
        reader.toEnd(
            record -> {
              if (!isOpen.test(record)) {
                seen.add(RowReader.read(DeadLetter.class, record.value()).source());
              }
            });
      }
    }
    try (TopicReader reader = JobTopics.reader(settings, RowKind.DEAD_LETTERS)) {
      reader.toEnd(
          record -> {
            if (isOpen.test(record)) {
              marks.put(partitionOf(record), new OffsetAndMetadata(record.offset() + 1));
              DeadLetter letter = RowReader.read(DeadLetter.class, record.value());
              if (seen.add(letter.source())) {
                ThrowingConsumer.unchecked(action).accept(letter);
              }
            }
          });
    }
  }

  private static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
    return new TopicPartition(record.topic(), record.partition());
  }
}
