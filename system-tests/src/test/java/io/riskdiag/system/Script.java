package io.riskdiag.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Pipeline;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.source.RuleFeed;
import io.riskdiag.job.state.Formats;
import io.riskdiag.model.parse.EventParser;
import io.riskdiag.sinks.ResultFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Feeds the pipeline events and watermarks in a given order, as a stream might. */
final class Script {
  private final List<String> steps = new ArrayList<>();

  Script event(Object json) {
    steps.add(json.toString());
    return this;
  }

  /** Says that no event before this time is to come. */
  Script clock(long timeMs) {
    steps.add(Long.toString(timeMs));
    return this;
  }

  /** Runs the pipeline to the end of the script, and leaves its rows in the folder. */
  void run(Map<String, String> given, Path folder) throws Exception {
    JobConfig config = JobConfig.of(given);
    EmbeddedFlink.addDefaults(config.flink());
    try (ResultFolder results = new ResultFolder(folder);
        EmbeddedFlink job =
            EmbeddedFlink.submit(
                "script",
                FlinkDefaults.forFiles(config),
                env ->
                    Pipeline.build(
                        env.fromData(steps)
                            .setParallelism(1)
                            .transform(
                                "play", Formats.READING.typeInfo(), new Player(config.settings()))
                            .setParallelism(1),
                        "",
                        RuleFeed.none(),
                        config.settings(),
                        (rows, stage) -> Pipeline.Outputs.sinkTo(rows, results.sink(), stage)))) {
      job.awaitEnd();
      results.publish();
    }
  }

  private static final class Player extends AbstractStreamOperator<Reading>
      implements OneInputStreamOperator<String, Reading> {
    private static final long serialVersionUID = 1L;

    private final Settings settings;
    private transient EventParser parser;

    Player(Settings settings) {
      this.settings = settings;
    }

    @Override
    public void open() {
      parser = Reading.parser(settings);
    }

    @Override
    public void processElement(StreamRecord<String> step) {
      if (step.getValue().startsWith("{")) {
        byte[] json = step.getValue().getBytes(UTF_8);
        long nowMs = System.currentTimeMillis();
        output.collect(
            new StreamRecord<>(
                new Reading(parser.parse(json, 0, json.length, nowMs).event(), null, nowMs)));
      } else {
        output.emitWatermark(new Watermark(Long.parseLong(step.getValue()) - 1));
      }
    }
  }
}
