package io.riskdiag.cli.input;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.cli.Tables;
import io.riskdiag.console.model.Causes;
import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.StreamJob;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.source.file.FileInput;
import io.riskdiag.job.source.file.InputFile;
import io.riskdiag.job.source.stream.Connector;
import io.riskdiag.job.source.stream.MessageReader;
import io.riskdiag.model.Event;
import io.riskdiag.model.json.EventFields;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check-input",
    description =
        "Shows how a file, or a sample of the input topic, is read, and what looks misconfigured. Exits 1 if anything is wrong.")
public final class CheckInputCommand implements Callable<Integer> {
  private static final int MAX_LIMIT = 1_000_000;

  @Spec private CommandSpec spec;
  @Mixin private SettingOptions options;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "As for diagnose. Default: the input topic.")
  private @Nullable String file;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The messages to read. Default: ${DEFAULT-VALUE}.")
  private int limit = 50_000;

  @Option(
      names = "--show",
      paramLabel = "N",
      description = "The events to print. Default: ${DEFAULT-VALUE}.")
  private int show = 10;

  private final Table shown = new Table("merchant", "timestamp", "type", "fields");
  private final Causes causes = new Causes();
  private long events;
  private long skipped;
  private long faulty;

  @Override
  public Integer call() throws Exception {
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new ParameterException(spec.commandLine(), "--limit must be from 1 to " + MAX_LIMIT);
    }
    Logging.quiet();
    Settings settings = options.load().settings();
    Suspicions suspicions = new Suspicions(settings);
    if (file == null) {
      sample(StreamJob.connector(settings), settings, suspicions);
    } else {
      FileInput.sample(InputFile.of(file), settings, limit, reading -> take(reading, suspicions));
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        Words.count(events, "event")
            + " read, "
            + Words.count(faulty, "message")
            + " with a fault, "
            + skipped
            + " empty or ignored.");
    shown.print(out);
    if (!causes.isEmpty()) {
      out.println("\nFaults");
      Tables.causes(causes).print(out);
    }
    List<String> found = suspicions.all();
    out.println(
        events == 0
            ? "\nThere is no event to judge the settings by."
            : found.isEmpty() ? "\nNothing looks misconfigured." : "\nWhat looks misconfigured");
    found.forEach(line -> out.println("  " + Words.printable(line)));
    return events > 0 && faulty == 0 && found.isEmpty() ? 0 : 1;
  }

  private <M> void sample(Connector<M, ?> connector, Settings settings, Suspicions suspicions)
      throws Exception {
    MessageReader<M> reader = new MessageReader<>(connector, settings);
    // Events that are hours ahead are rejected, and those are the ones that show a wrong zone.
    MessageReader<M> lenient =
        new MessageReader<>(connector, settings.with(Map.of(Keys.MAX_CLOCK_SKEW.key(), "2d")));
    connector.sample(
        limit,
        message -> {
          reader.read(message, reading -> take(reading, suspicions));
          lenient.read(
              message,
              reading -> {
                if (reading.event() != null && connector.timestampMs(message) >= 0) {
                  suspicions.addSkew(
                      reading.event().timestampMs() - connector.timestampMs(message));
                }
              });
        });
  }

  private void take(Reading reading, Suspicions suspicions) {
    Event event = reading.event();
    if (reading.deadLetter() != null) {
      faulty++;
      causes.add(reading.deadLetter());
    } else if (event == null) {
      skipped++;
    }
    if (event != null && events++ < show) {
      Map<String, Object> fields = EventFields.of(event);
      shown.add(
          fields.remove("merchantId"),
          fields.remove("timestamp"),
          fields.remove("type"),
          fields.entrySet().stream().map(Object::toString).collect(Collectors.joining(" ")));
    }
    if (event instanceof Event.Transaction record) {
      suspicions.add(record);
    }
  }
}
