package io.riskdiag.console.model;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.OffsetRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The latest report of each of one merchant's batches, packed, since a fleet has millions. */
final class Reports {
  private static final class Packed {
    final @Nullable String batchId;
    final long atMs;
    final boolean owed;
    final byte[] counts;

    Packed(BatchReport report) {
      batchId = report.batchId();
      atMs = report.reportedAt().toEpochMilli();
      owed = report.status() == BatchReport.Status.INCOMPLETE;
      Encoder out = new Encoder();
      out.constant(report.status());
      LongStream.of(
              report.records(),
              report.duplicates(),
              report.missing(),
              report.overrun(),
              report.lag())
          .forEach(out::whole);
      out.optional(report.lowestOffset(), (offset, to) -> to.whole(offset));
      out.optional(report.highestOffset(), (offset, to) -> to.whole(offset));
      out.all(
          report.ranges(),
          (range, to) -> {
            to.whole(range.from());
            to.whole(range.to() - range.from());
          });
      counts = out.toBytes();
    }

    BatchReport unpack(String merchantId) {
      Decoder in = new Decoder(counts);
      return new BatchReport(
          merchantId,
          batchId,
          Instant.ofEpochMilli(atMs),
          in.constant(BatchReport.Status.values()),
          in.whole(),
          in.whole(),
          in.whole(),
          in.whole(),
          in.whole(),
          in.optional(Decoder::whole),
          in.optional(Decoder::whole),
          in.all(
              from -> {
                long first = from.whole();
                return new OffsetRange(null, first, first + from.whole());
              }));
    }
  }

  private static final Comparator<Packed> LEAST_WANTED =
      Comparator.<Packed, Boolean>comparing(report -> report.owed)
          .thenComparingLong(report -> report.atMs);

  private final List<Packed> reports = new ArrayList<>(0);

  /** Past the capacity, those that owe nothing go first, and then the oldest. */
  void add(BatchReport report, int capacity) {
    Packed fresh = new Packed(report);
    reports.removeIf(old -> Objects.equals(old.batchId, fresh.batchId) && old.atMs <= fresh.atMs);
    if (reports.stream().noneMatch(newer -> Objects.equals(newer.batchId, fresh.batchId))) {
      reports.add(fresh);
    }
    while (reports.size() > capacity) {
      reports.remove(Collections.min(reports, LEAST_WANTED));
    }
  }

  /** Those that owe something first, and then the newest. */
  List<BatchReport> all(String merchantId) {
    return reports.stream()
        .sorted(LEAST_WANTED.reversed())
        .map(report -> report.unpack(merchantId))
        .toList();
  }
}
