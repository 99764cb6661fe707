package io.riskdiag.console;

import io.riskdiag.console.model.FleetModel;
import io.riskdiag.console.model.Freshness;
import io.riskdiag.console.rows.FolderRows;
import io.riskdiag.console.rows.RowStore;
import io.riskdiag.console.rows.RuleHistory;
import io.riskdiag.console.rows.TopicRows;
import io.riskdiag.console.web.WebServer;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.model.row.RowKind;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The console: a model that is kept up to date from rows, and the server in front of it. */
public final class Console implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Console.class);
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration RULES_EVERY = Duration.ofSeconds(30);
  private static final RowKind[] FOLLOWED = {
    RowKind.FLEET,
    RowKind.DIAGNOSES,
    RowKind.BATCHES,
    RowKind.STANDINGS,
    RowKind.DECISIONS,
    RowKind.DEAD_LETTERS
  };

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletableFuture<Void> failure = new CompletableFuture<>();
  private final FleetModel model;
  private final WebServer server;

  private Console(
      FleetModel model, RowStore rows, InetSocketAddress address, @Nullable String token) {
    this.model = model;
    server = new WebServer(model, rows, address, token);
  }

  /** Serves at once, and says that it is loading until the files are read. */
  public static Console ofFolder(
      FolderRows rows, Settings settings, InetSocketAddress address, @Nullable String token) {
    Console console = new Console(new FleetModel(settings, null), rows, address, token);
    console.inBackground(
        () -> {
          rows.present(console.model::add);
          console.model.loaded();
        });
    return console;
  }

  /**
   * Serves at once. It reads the present first, then follows the topics while it reads the recent
   * past.
   */
  public static Console ofTopics(
      JobConfig config, InetSocketAddress address, @Nullable String token) throws Exception {
    Settings settings = config.settings();
    TopicRows rows = new TopicRows(settings);
    Console console =
        new Console(new FleetModel(settings, Freshness.allowance(config)), rows, address, token);
    console.inBackground(() -> console.follow(rows, settings));
    return console;
  }

  private void follow(TopicRows rows, Settings settings) {
    // Its place is fixed before the present is read, so that no row falls between the two.
    try (TopicRows.Follower follower = rows.follow(FOLLOWED)) {
      rows.present(model::add);
      inBackground(
          () -> {
            rows.backfill(model::add);
            model.loaded();
          });
      inBackground(() -> followRules(settings));
      while (!threads.isShutdown()) {
        follower.poll(POLL, model::add);
      }
    }
  }

  private void followRules(Settings settings) {
    try {
      do {
        try {
          model.follow(RuleHistory.read(settings).book());
        } catch (KafkaException e) {
          if (!threads.isShutdown()) {
            LOG.warn("Cannot read the rule changes: {}", Failure.rootMessage(e));
          }
        }
      } while (!threads.awaitTermination(RULES_EVERY.toMillis(), TimeUnit.MILLISECONDS));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void inBackground(Runnable work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (RuntimeException e) {
            failure.completeExceptionally(e);
          }
        });
  }

  public int port() {
    return server.port();
  }

  /** Throws if the rows can no longer be read, rather than let the console serve an old picture. */
  public void check() {
    try {
      failure.getNow(null);
    } catch (CompletionException e) {
      throw new Failure("cannot read the rows", e);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.close();
  }
}
