package io.riskdiag.cli.operate;

import io.riskdiag.console.model.Freshness;
import io.riskdiag.console.rows.FolderRows;
import io.riskdiag.console.rows.RowStore;
import io.riskdiag.console.rows.TopicRows;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.config.SettingOptions;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that read the job's rows. */
final class RowOptions {
  @Mixin SettingOptions settings;

  @Option(
      names = "--from",
      paramLabel = "DIR",
      description = "Reads a result of diagnose instead of the topics.")
  @Nullable Path folder;

  RowStore store(JobConfig config) throws InterruptedException {
    return folder == null ? new TopicRows(config.settings()) : new FolderRows(folder);
  }

  @Nullable Duration allowance(JobConfig config) {
    return folder == null ? Freshness.allowance(config) : null;
  }
}
