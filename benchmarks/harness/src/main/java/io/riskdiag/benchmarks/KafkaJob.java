package io.riskdiag.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Where one contender's job on Kafka reads, writes, checkpoints and answers. */
record KafkaJob(String name, String servers, String inputTopic, Path checkpoints, int restPort) {

  /** Creates the checked topics, so that they have as many partitions for every contender. */
  static KafkaJob prepare(Options options, Broker broker, String inputTopic, List<Output> outputs)
      throws IOException {
    var job =
        new KafkaJob(
            broker.uniqueName("job"),
            broker.servers(),
            inputTopic,
            options.scratch("checkpoints"),
            Child.freePort());
    outputs.forEach(output -> broker.createTopic(job.topic(output.name())));
    return job;
  }

  String topic(String output) {
    return name + "-" + output;
  }
}
