package io.riskdiag.benchmarks.sql;

import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/**
 * The part of the diagnosis that a HOP query can give. It writes a row per merchant, batch and
 * window, and leaves adding up a merchant's batches to the reader, which spares it a second
 * aggregation. Arguments are {@code key=value}: Flink's settings, and its own under {@code peer.}.
 */
public final class SqlPeer {
  private static final String TRANSACTIONS =
      """
      CREATE TABLE transactions (
        merchantId STRING, batchId STRING, `offset` BIGINT, `timestamp` BIGINT,
        status STRING, latencyMs INT,
        eventTime AS TO_TIMESTAMP_LTZ(`timestamp`, 3),
        WATERMARK FOR eventTime AS eventTime - INTERVAL '%s' SECOND
      ) WITH ('format' = 'json', 'json.decode.json-parser.enabled' = '%s', %s)
      """;

  private static final String WINDOWS =
      """
      CREATE TABLE windows (
        merchantId STRING, batchId STRING, windowEnd BIGINT, records BIGINT, failed BIGINT,
        maxLatencyMs INT, minOffset BIGINT, maxOffset BIGINT
      ) WITH ('format' = 'json', %s)
      """;

  private static final String QUERY =
      """
      INSERT INTO windows
      SELECT merchantId, batchId,
        TIMESTAMPDIFF(SECOND, TIMESTAMP '1970-01-01 00:00:00', window_end),
        COUNT(*), COUNT(*) FILTER (WHERE status = 'FAILED'),
        MAX(latencyMs), MIN(`offset`), MAX(`offset`)
      FROM TABLE(HOP(
        TABLE transactions, DESCRIPTOR(eventTime), INTERVAL '30' SECOND, INTERVAL '5' MINUTE))
      GROUP BY merchantId, batchId, window_start, window_end
      """;

  private static final String FILES = "'connector' = 'filesystem', 'path' = '%s'";

  private static final String KAFKA_SOURCE =
      """
      'connector' = 'kafka', 'topic' = '%s', 'properties.bootstrap.servers' = '%s',
      'scan.startup.mode' = 'earliest-offset',
      'properties.isolation.level' = 'read_committed', 'properties.fetch.max.wait.ms' = '30',
      'properties.max.poll.records' = '%s'
      """;

  private static final String KAFKA_SINK =
      """
      'connector' = 'kafka', 'topic' = '%1$s', 'properties.bootstrap.servers' = '%2$s',
      'sink.delivery-guarantee' = 'exactly-once', 'sink.transactional-id-prefix' = '%1$s',
      'sink.partitioner' = 'fixed',
      'properties.transaction.timeout.ms' = '600000',
      'properties.linger.ms' = '%3$s', 'properties.batch.size' = '%4$s',
      'properties.compression.type' = '%5$s'
      """;

  private final Configuration settings;

  private SqlPeer(Configuration settings) {
    this.settings = settings;
  }

  public static void main(String[] args) throws ExecutionException, InterruptedException {
    var settings = new Configuration();
    for (String arg : args) {
      int equals = arg.indexOf('=');
      settings.setString(arg.substring(0, equals), arg.substring(equals + 1));
    }
    new SqlPeer(settings).run();
    System.exit(0);
  }

  private void run() throws ExecutionException, InterruptedException {
    boolean kafka = !peer("servers").isEmpty();
    String source =
        kafka
            ? KAFKA_SOURCE.formatted(peer("input"), peer("servers"), peer("max.poll.records"))
            : FILES.formatted(peer("input"));
    String sink =
        kafka
            ? KAFKA_SINK.formatted(
                peer("output"),
                peer("servers"),
                peer("linger.ms"),
                peer("batch.size"),
                peer("compression.type"))
            : FILES.formatted(peer("output"));
    TableEnvironment tables = TableEnvironment.create(settings);
    tables.executeSql(
        TRANSACTIONS.formatted(peer("out-of-orderness-seconds"), peer("json-parser"), source));
    tables.executeSql(WINDOWS.formatted(sink));
    tables.executeSql(QUERY).await();
  }

  private String peer(String name) {
    return settings.get(ConfigOptions.key("peer." + name).stringType().defaultValue(""));
  }
}
