package io.riskdiag.cli.savepoint;

import io.riskdiag.cli.embedded.EmbeddedFlink;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.diagnosis.Merchant;
import io.riskdiag.core.ledger.LedgerRules;
import io.riskdiag.core.ledger.Shelf;
import io.riskdiag.core.migration.StandingState;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Pipeline;
import io.riskdiag.job.config.FlinkDefaults;
import io.riskdiag.job.config.JobConfig;
import io.riskdiag.job.operators.DiagnoseOperator;
import io.riskdiag.job.operators.MigrateOperator;
import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.StateShelf;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.contrib.streaming.state.EmbeddedRocksDBStateBackend;
import org.apache.flink.state.api.OperatorIdentifier;
import org.apache.flink.state.api.SavepointReader;
import org.apache.flink.state.api.functions.KeyedStateReaderFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Reads a snapshot's state of merchants, in a job of Flink's State Processor API, as output rows.
 */
final class KeyedStates {
  private KeyedStates() {}

  /**
   * Gives every standing and pending decision and, for one merchant, all its decisions and a report
   * of each ledger.
   */
  static void read(
      Snapshot snapshot, JobConfig config, @Nullable String merchantId, Consumer<Row> rows)
      throws Exception {
    EmbeddedFlink.addDefaults(config.flink());
    Configuration flink =
        FlinkDefaults.forFiles(config)
            .set(DeploymentOptions.TARGET, "local")
            .set(DeploymentOptions.ATTACHED, true);
    StreamExecutionEnvironment env = new StreamExecutionEnvironment(flink);
    SavepointReader reader =
        SavepointReader.read(env, snapshot.folder().toString(), new EmbeddedRocksDBStateBackend());
    Settings settings = Settings.of(snapshot.manifest().settings());
    long atMs = Math.max(0, snapshot.progress().evaluatedThrough());
    TypeInformation<byte[]> bytes = PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;
    DataStream<byte[]> found =
        reader.readKeyedState(
            OperatorIdentifier.forUid(Pipeline.MIGRATE),
            new Standings(settings, merchantId, atMs),
            Types.STRING,
            bytes);
    if (merchantId != null) {
      found =
          found.union(
              reader.readKeyedState(
                  OperatorIdentifier.forUid(Pipeline.DIAGNOSE),
                  new Ledgers(settings, merchantId, atMs),
                  Types.STRING,
                  bytes));
    }
    try (CloseableIterator<byte[]> results =
        found.filter(row -> row.length > 0).executeAndCollect("inspect")) {
      results.forEachRemaining(row -> rows.accept(Formats.ROW.decode(row)));
    }
  }

  private abstract static class Reader extends KeyedStateReaderFunction<String, byte[]> {
    private static final long serialVersionUID = 1L;

    final Settings settings;
    final @Nullable String merchantId;
    final long atMs;

    Reader(Settings settings, @Nullable String merchantId, long atMs) {
      this.settings = settings;
      this.merchantId = merchantId;
      this.atMs = atMs;
    }

    @Override
    @SuppressWarnings("deprecation") // abstract in the API, though never called
    public final void open(Configuration unused) {}

    abstract void rowsOf(String key, Consumer<Row> out) throws Exception;

    @Override
    public final void readKey(String key, Context context, Collector<byte[]> out) throws Exception {
      // The API takes a key that gives nothing for the end of the state.
      out.collect(new byte[0]);
      rowsOf(key, row -> out.collect(Formats.ROW.encode(row, new Encoder())));
    }
  }

  private static final class Standings extends Reader {
    private static final long serialVersionUID = 1L;
    private transient ValueState<StandingState> standings;
    private transient ListState<Decision> histories;

    Standings(Settings settings, @Nullable String merchantId, long atMs) {
      super(settings, merchantId, atMs);
    }

    @Override
    public void open(OpenContext context) {
      standings = getRuntimeContext().getState(MigrateOperator.standingState());
      histories = getRuntimeContext().getListState(MigrateOperator.historyState());
    }

    @Override
    void rowsOf(String key, Consumer<Row> out) throws Exception {
      List<Decision> history = new ArrayList<>();
      histories.get().forEach(history::add);
      Decision pending =
          history.stream()
              .filter(decision -> decision.status() == Decision.Status.PENDING)
              .findAny()
              .orElse(null);
      out.accept(standings.value().row(key, atMs, pending, null));
      history.stream()
          .filter(decision -> key.equals(merchantId) || decision.equals(pending))
          .forEach(out);
    }
  }

  private static final class Ledgers extends Reader {
    private static final long serialVersionUID = 1L;
    private transient ValueState<Merchant> merchants;
    private transient MapState<String, Shelf.Entry> shelf;

    Ledgers(Settings settings, String merchantId, long atMs) {
      super(settings, merchantId, atMs);
    }

    @Override
    public void open(OpenContext context) {
      merchants = getRuntimeContext().getState(DiagnoseOperator.merchantState());
      shelf = getRuntimeContext().getMapState(StateShelf.ledgerState());
    }

    @Override
    void rowsOf(String key, Consumer<Row> out) throws Exception {
      if (key.equals(merchantId)) {
        LedgerRules rules = LedgerRules.from(settings);
        shelf.values().forEach(entry -> out.accept(entry.ledger().report(key, atMs, rules)));
        merchants
            .value()
            .ledgersAtHand()
            .forEach(ledger -> out.accept(ledger.report(key, atMs, rules)));
      }
    }
  }
}
