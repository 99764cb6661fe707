package io.riskdiag.benchmarks;

import java.nio.charset.StandardCharsets;
import java.time.Instant;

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

  byte[] toJson(Workload workload) {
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
