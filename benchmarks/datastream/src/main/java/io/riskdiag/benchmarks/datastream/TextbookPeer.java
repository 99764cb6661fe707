package io.riskdiag.benchmarks.datastream;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** The job that the DataStream documentation leads to: databind, keyBy and a sliding window. */
public final class TextbookPeer {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ObjectReader TRANSACTIONS = JSON.readerFor(Transaction.class);

  private TextbookPeer() {}

  public static void main(String[] args) throws Exception {
    var job = new PeerJob(args);
    StreamExecutionEnvironment flink = job.environment();
    var input = new JsonInput<>(Transaction.class, parser -> TRANSACTIONS.readValue(parser));
    var disorder = Duration.ofSeconds(Long.parseLong(job.peer("out-of-orderness-seconds")));
    var watermarks =
        WatermarkStrategy.<Transaction>forBoundedOutOfOrderness(disorder)
            .withTimestampAssigner((transaction, brokerTime) -> transaction.timestamp());
    flink
        .fromSource(job.source(input), watermarks, "transactions")
        .keyBy(Transaction::merchantId)
        .window(SlidingEventTimeWindows.of(Duration.ofMinutes(5), Duration.ofSeconds(30)))
        .aggregate(new Sum(), new WriteRow())
        .sinkTo(job.<byte[]>sink(row -> row));
    flink.execute("textbook");
    System.exit(0);
  }

  record Batch(String batchId, long minOffset, long maxOffset) {}

  record Row(
      String merchantId,
      long windowEnd,
      int records,
      int failed,
      int maxLatencyMs,
      List<Batch> batches) {}

  private static final class Sum implements AggregateFunction<Transaction, Totals, Totals> {
    private static final long serialVersionUID = 1;

    @Override
    public Totals createAccumulator() {
      return new Totals();
    }

    @Override
    public Totals add(Transaction transaction, Totals totals) {
      return totals.add(transaction);
    }

    @Override
    public Totals getResult(Totals totals) {
      return totals;
    }

    @Override
    public Totals merge(Totals first, Totals second) {
      throw new UnsupportedOperationException("sliding windows never merge");
    }
  }

  private static final class WriteRow
      extends ProcessWindowFunction<Totals, byte[], String, TimeWindow> {
    private static final long serialVersionUID = 1;

    @Override
    public void process(
        String merchantId, Context context, Iterable<Totals> result, Collector<byte[]> out)
        throws JsonProcessingException {
      Totals totals = result.iterator().next();
      var batches = new ArrayList<Batch>(totals.batchIds.length);
      for (int i = 0; i < totals.batchIds.length; i++) {
        batches.add(
            new Batch(totals.batchIds[i], totals.offsets[2 * i], totals.offsets[2 * i + 1]));
      }
      long end = context.window().getEnd() / 1000;
      var row =
          new Row(merchantId, end, totals.records, totals.failed, totals.maxLatencyMs, batches);
      out.collect(JSON.writeValueAsBytes(row));
    }
  }
}
