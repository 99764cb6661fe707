package io.riskdiag.benchmarks;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;

/** One generated event. {@code merchant} is the merchant's number in the fleet. */
record Transaction(
    int merchant,
    String merchantId,
    String batchId,
    long offset,
    long timestampMs,
    boolean failed,
    int amountCents,
    String channel,
    int latencyMs) {

  /** The settings that read what {@link Workload#MAPPED} writes. */
  static final List<String> MAPPING =
      List.of(
          "input.record=/after",
          "input.only./op=c",
          "input.fields.merchantId=/after/mch_id",
          "input.fields.timestamp=/source/ts_ms",
          "input.fields.offset=/after/trace_no",
          "input.fields.status=/after/result",
          "input.values.status.APPROVED=SUCCESS",
          "input.values.status.*=FAILED");

  private byte[] toEnvelope() {
    return ("{\"before\":null,\"after\":{\"mch_id\":\""
            + merchantId
            + "\",\"batch_id\":\""
            + batchId
            + "\",\"trace_no\":"
            + offset
            + ",\"result\":\""
            + (failed ? "DECLINED" : "APPROVED")
            + "\",\"amount\":"
            + amountCents / 100.0
            + ",\"channel\":\""
            + channel
            + "\",\"latency_ms\":"
            + latencyMs
            + "},\"source\":{\"ts_ms\":"
            + timestampMs
            + ",\"table\":\"transactions\"},\"op\":\"c\"}")
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  byte[] toJson(Workload workload) {
    if (workload == Workload.MAPPED) {
      return toEnvelope();
    }
    boolean snake = workload == Workload.SNAKE_CASE_ISO;
    var json = new StringBuilder(192);
    json.append(snake ? "{\"merchant_id\":\"" : "{\"merchantId\":\"").append(merchantId);
    json.append(snake ? "\",\"batch_id\":\"" : "\",\"batchId\":\"").append(batchId);
    json.append("\",\"offset\":").append(offset).append(",\"timestamp\":");
    if (snake) {
      json.append('"').append(Instant.ofEpochMilli(timestampMs)).append('"');
    } else {
      json.append(timestampMs);
    }
    json.append(",\"status\":\"").append(failed ? "FAILED" : "SUCCESS");
    json.append("\",\"amount\":").append(amountCents / 100);
    json.append('.').append(amountCents / 10 % 10).append(amountCents % 10);
    json.append(",\"channel\":\"").append(channel);
    json.append(snake ? "\",\"latency_ms\":" : "\",\"latencyMs\":").append(latencyMs).append('}');
    return json.toString().getBytes(StandardCharsets.ISO_8859_1);
  }
}
