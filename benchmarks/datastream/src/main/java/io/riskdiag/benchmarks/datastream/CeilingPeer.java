package io.riskdiag.benchmarks.datastream;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Reads, parses each field and discards: what any job on Flink and Jackson has to pay. */
public final class CeilingPeer {
  private CeilingPeer() {}

  public static void main(String[] args) throws Exception {
    var job = new PeerJob(args);
    StreamExecutionEnvironment flink = job.environment();
    var input = new JsonInput<>(Long.class, CeilingPeer::checksum);
    flink
        .fromSource(job.boundedSource(input), WatermarkStrategy.noWatermarks(), "transactions")
        .sinkTo(new DiscardingSink<>());
    flink.execute("ceiling");
    System.exit(0);
  }

  /** Every value goes into the result, so that the compiler cannot skip its decoding. */
  private static long checksum(JsonParser parser) throws IOException {
    long sum = 0;
    while (parser.nextFieldName() != null) {
      sum +=
          switch (parser.nextToken()) {
            case VALUE_NUMBER_INT -> parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> (long) parser.getDoubleValue();
            default -> parser.getText().length();
          };
    }
    return sum;
  }
}
