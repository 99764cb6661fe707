package io.riskdiag.cli.savepoint;

import io.riskdiag.cli.Logging;
import io.riskdiag.cli.Table;
import io.riskdiag.cli.run.ClusterOption;
import io.riskdiag.cli.run.Deployment;
import io.riskdiag.core.Words;
import io.riskdiag.job.config.SettingOptions;
import io.riskdiag.job.launch.FlinkCluster;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.snapshot.SnapshotStore;
import io.riskdiag.model.json.Json;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "savepoint",
    description = "Takes, lists and inspects snapshots, on local and hdfs:// paths.",
    subcommands = {InspectCommand.class})
public final class SavepointCommand {
  /** One line of the listing. One that has a problem has little else. */
  record Listed(
      String path,
      @Nullable String kind,
      Instant writtenAt,
      @Nullable Instant evaluatedThrough,
      @Nullable Long bytes,
      @Nullable String problem) {}

  static final class Taking {
    @Mixin SettingOptions options;
    @Mixin ClusterOption cluster;

    @Option(
        names = "--to",
        paramLabel = "DIR",
        description =
            "Default: execution.checkpointing.savepoint-dir, or 'savepoints' in the checkpoint folder.")
    @Nullable String folder;
  }

  @Spec private CommandSpec spec;

  @Command(
      name = "take",
      description = "Takes a savepoint of the running job, and prints its path.")
  void take(@Mixin Taking taking) throws Exception {
    savepoint(taking, false);
  }

  @Command(
      name = "stop",
      description =
          "Stops the job with a savepoint and all its output committed, and prints the path.")
  void stop(@Mixin Taking taking) throws Exception {
    savepoint(taking, true);
  }

  private void savepoint(Taking taking, boolean stop) throws Exception {
    Logging.quiet();
    Deployment deployment = Deployment.of(taking.options.load());
    Path folder =
        taking.folder == null ? deployment.store().savepoints() : Snapshot.locate(taking.folder);
    try (FlinkCluster cluster = deployment.cluster(taking.cluster.address())) {
      spec.commandLine().getOut().println(cluster.savepoint(deployment.jobName(), folder, stop));
    }
  }

  @Command(name = "list", description = "Lists the job's savepoints and checkpoints, newest first.")
  void list(
      @Mixin SettingOptions options,
      @Option(names = "--json", description = "One JSON object a line.") boolean json)
      throws Exception {
    Logging.quiet();
    SnapshotStore store = Deployment.of(options.load()).store();
    List<Listed> found = new ArrayList<>();
    for (SnapshotStore.Entry entry : store.entries()) {
      String path = entry.folder().toString();
      try {
        store
            .read(entry)
            .ifPresent(
                snapshot ->
                    found.add(
                        new Listed(
                            path,
                            snapshot.isCheckpoint() ? "checkpoint" : "savepoint",
                            snapshot.writtenAt(),
                            snapshot.evaluatedThrough(),
                            snapshot.bytes(),
                            null)));
      } catch (Snapshot.Unusable e) {
        found.add(
            new Listed(
                path, null, Instant.ofEpochMilli(entry.writtenAtMs()), null, null, e.getMessage()));
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      found.forEach(listed -> out.println(Json.of(listed)));
    } else if (found.isEmpty()) {
      out.println("There is no snapshot in " + store.checkpoints());
    } else {
      Table table = new Table("age", "last window", "kind", "size", "path");
      for (Listed listed : found) {
        table.add(
            Words.roughly(System.currentTimeMillis() - listed.writtenAt.toEpochMilli()),
            listed.evaluatedThrough,
            Objects.requireNonNullElse(listed.kind, "UNUSABLE"),
            listed.bytes == null ? null : FileUtils.byteCountToDisplaySize(listed.bytes),
            Objects.requireNonNullElse(listed.problem, listed.path));
      }
      table.print(out);
    }
  }
}
