package io.riskdiag.job.launch;

import picocli.CommandLine.Option;

/** The options by which a user accepts a start that would otherwise be refused. */
public final class Waivers {
  @Option(
      names = "--allow-empty",
      description =
          "Starts with no snapshot although decisions exist. Every merchant is back at LOW.")
  boolean allowEmpty;

  @Option(
      names = "--roll-back",
      description = "Starts from a snapshot that the job has gone past. Committed output repeats.")
  boolean rollBack;

  @Option(
      names = "--skip-deleted",
      description = "Goes on without input that the broker deleted unread. It will show as gaps.")
  boolean skipDeleted;

  @Option(
      names = "--other-cluster",
      description =
          "Uses the snapshot's positions on another cluster, whose offsets must be the same.")
  boolean otherCluster;
}
