package io.riskdiag.benchmarks.datastream;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/** The fields that the textbook job needs. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Transaction(
    String merchantId, String batchId, long offset, long timestamp, String status, int latencyMs) {}
