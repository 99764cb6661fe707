package io.riskdiag.model.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.riskdiag.model.row.BatchReport;
import io.riskdiag.model.row.DeadLetter;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Diagnosis;
import io.riskdiag.model.row.Finding;
import io.riskdiag.model.row.FleetRow;
import io.riskdiag.model.row.OffsetRange;
import io.riskdiag.model.row.Row;
import io.riskdiag.model.row.Session;
import io.riskdiag.model.row.Standing;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes rows as JSON, for every sink. Not thread-safe. */
public final class RowWriter {
  private static final int SCHEMA_VERSION = 1;

  private final FieldWriter out;
  private final JsonGenerator json;

  public RowWriter(OutputStream target) {
    out = new FieldWriter(target);
    json = out.json;
  }

  /** Hands the whole row to the target, with nothing before or after it. */
  public void write(Row row) throws IOException {
    json.writeStartObject();
    out.whole(Name.SCHEMA_VERSION, SCHEMA_VERSION);
    switch (row.kind()) {
      case DIAGNOSES -> diagnosis((Diagnosis) row);
      case BATCHES -> batch((BatchReport) row);
      case FLEET -> fleet((FleetRow) row);
      case DECISIONS -> decision((Decision) row);
      case STANDINGS -> standing((Standing) row);
      case SESSIONS -> session((Session) row);
      case DEAD_LETTERS -> deadLetter((DeadLetter) row);
    }
    json.writeEndObject();
    json.flush();
  }

  private void diagnosis(Diagnosis row) throws IOException {
    out.text(Name.MERCHANT_ID, row.merchantId());
    out.time(Name.WINDOW_START, row.windowStart());
    out.time(Name.WINDOW_END, row.windowEnd());
    out.constant(Name.STATUS, row.status());
    out.whole(Name.CRITICAL_STREAK, row.criticalStreak());
    counts(row.counts());
    out.text(Name.BATCH_ID, row.position().batchId());
    out.optionalNumber(Name.OFFSET_WATERMARK, row.position().offsetWatermark());
    out.optionalNumber(Name.COMMITTED_OFFSET, row.position().committedOffset());
    out.startArray(Name.FINDINGS);
    for (Finding finding : row.findings()) {
      finding(finding);
    }
    json.writeEndArray();
    if (row.latency() != null) {
      latency(row.latency());
    }
    out.optionalNumber(Name.RISK_SCORE, row.riskScore());
    if (row.features() != null) {
      features(row.features());
    }
    out.text(Name.RULES_VERSION, row.rulesVersion());
  }

  private void counts(Diagnosis.Counts counts) throws IOException {
    out.whole(Name.RECORDS, counts.records());
    out.whole(Name.DUPLICATES, counts.duplicates());
    out.whole(Name.FAILED, counts.failed());
    out.whole(Name.LATE, counts.late());
    out.whole(Name.EXPECTED, counts.expected());
    out.whole(Name.RECEIVED, counts.received());
    out.whole(Name.MISSING, counts.missing());
    out.whole(Name.IN_FLIGHT, counts.inFlight());
    out.whole(Name.OVERDUE, counts.overdue());
    out.whole(Name.LAG, counts.lag());
  }

  private void finding(Finding finding) throws IOException {
    json.writeStartObject();
    out.constant(Name.CODE, finding.code());
    out.constant(Name.SEVERITY, finding.severity());
    out.optionalNumber(Name.VALUE, finding.value());
    if (finding.ranges() != null) {
      ranges(finding.ranges());
    }
    out.text(Name.MESSAGE, finding.message());
    json.writeEndObject();
  }

  private void ranges(List<OffsetRange> ranges) throws IOException {
    out.startArray(Name.RANGES);
    for (OffsetRange range : ranges) {
      json.writeStartObject();
      out.text(Name.BATCH_ID, range.batchId());
      out.whole(Name.FROM, range.from());
      out.whole(Name.TO, range.to());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void latency(Diagnosis.Latency latency) throws IOException {
    out.startObject(Name.LATENCY);
    out.whole(Name.COUNT, latency.count());
    out.real(Name.MEAN_MS, latency.meanMs());
    out.number(Name.P50_MS, latency.p50Ms());
    out.number(Name.P95_MS, latency.p95Ms());
    out.number(Name.P99_MS, latency.p99Ms());
    out.number(Name.MAX_MS, latency.maxMs());
    json.writeEndObject();
  }

  private void features(Diagnosis.Features features) throws IOException {
    out.startObject(Name.FEATURES);
    out.optionalNumber(Name.LAST_INTERVAL_MS, features.lastIntervalMs());
    Diagnosis.Amounts amounts = features.recentAmounts();
    if (amounts != null) {
      out.startObject(Name.RECENT_AMOUNTS);
      out.whole(Name.COUNT, amounts.count());
      out.real(Name.MEAN, amounts.mean());
      out.real(Name.VARIANCE, amounts.variance());
      json.writeEndObject();
    }
    if (features.channels() != null) {
      out.startObject(Name.CHANNELS);
      for (Map.Entry<String, Long> channel : features.channels().entrySet()) {
        json.writeNumberField(channel.getKey(), channel.getValue());
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void batch(BatchReport row) throws IOException {
    out.text(Name.MERCHANT_ID, row.merchantId());
    out.text(Name.BATCH_ID, row.batchId());
    out.time(Name.REPORTED_AT, row.reportedAt());
    out.constant(Name.STATUS, row.status());
    out.whole(Name.RECORDS, row.records());
    out.whole(Name.DUPLICATES, row.duplicates());
    out.whole(Name.MISSING, row.missing());
    out.whole(Name.OVERRUN, row.overrun());
    out.whole(Name.LAG, row.lag());
    out.optionalNumber(Name.LOWEST_OFFSET, row.lowestOffset());
    out.optionalNumber(Name.HIGHEST_OFFSET, row.highestOffset());
    ranges(row.ranges());
  }

  private void fleet(FleetRow row) throws IOException {
    out.time(Name.WINDOW_END, row.windowEnd());
    out.whole(Name.MERCHANTS, row.merchants());
    out.whole(Name.HEALTHY, row.healthy());
    out.whole(Name.WARNING, row.warning());
    out.whole(Name.CRITICAL, row.critical());
    out.whole(Name.AFFECTED, row.affected());
    out.whole(Name.JUDGED, row.judged());
    out.whole(Name.STALLED, row.stalled());
    out.real(Name.LOSS_RATE, row.lossRate());
    out.flag(Name.INCIDENT, row.incident());
    out.flag(Name.GUARD, row.guard());
  }

  private void decision(Decision row) throws IOException {
    out.text(Name.DECISION_ID, row.decisionId());
    out.text(Name.MERCHANT_ID, row.merchantId());
    out.constant(Name.STATUS, row.status());
    out.constant(Name.TRIGGER, row.trigger());
    out.constant(Name.FROM_TIER, row.fromTier());
    out.constant(Name.TO_TIER, row.toTier());
    out.time(Name.DECIDED_AT, row.decidedAt());
    out.time(Name.UPDATED_AT, row.updatedAt());
    if (row.causes() != null) {
      out.startArray(Name.CAUSES);
      for (Finding.Code cause : row.causes()) {
        json.writeString(cause.name());
      }
      json.writeEndArray();
    }
    out.constant(Name.REASON, row.reason());
    out.text(Name.MESSAGE, row.message());
    out.text(Name.RULES_VERSION, row.rulesVersion());
  }

  private void standing(Standing row) throws IOException {
    out.text(Name.MERCHANT_ID, row.merchantId());
    out.time(Name.UPDATED_AT, row.updatedAt());
    out.constant(Name.TIER, row.tier());
    out.constant(Name.FLOOR, row.floor());
    out.flag(Name.HOLD, row.hold());
    out.whole(Name.STRIKES, row.strikes());
    out.text(Name.PENDING_DECISION_ID, row.pendingDecisionId());
    if (row.commands() != null) {
      out.startArray(Name.COMMANDS);
      for (Standing.AppliedCommand command : row.commands()) {
        json.writeStartObject();
        out.text(Name.COMMAND_ID, command.commandId());
        out.constant(Name.ACTION, command.action());
        out.text(Name.OPERATOR, command.operator());
        out.text(Name.NOTE, command.note());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
  }

  private void session(Session row) throws IOException {
    out.text(Name.MERCHANT_ID, row.merchantId());
    out.time(Name.FIRST_EVENT_AT, row.firstEventAt());
    out.time(Name.LAST_EVENT_AT, row.lastEventAt());
    out.whole(Name.RECORDS, row.records());
    out.whole(Name.DUPLICATES, row.duplicates());
    out.whole(Name.FAILED, row.failed());
    out.flag(Name.CLOSED, row.closed());
  }

  private void deadLetter(DeadLetter row) throws IOException {
    out.constant(Name.REASON, row.reason());
    out.text(Name.MESSAGE, row.message());
    out.flag(Name.ACCEPTED, row.accepted());
    DeadLetter.Source source = row.source();
    out.startObject(Name.SOURCE);
    out.text(Name.FILE, source.file());
    out.optionalNumber(Name.LINE, source.line());
    out.optionalNumber(Name.ELEMENT, source.element());
    out.text(Name.TOPIC, source.topic());
    out.optionalNumber(Name.PARTITION, source.partition());
    out.optionalNumber(Name.OFFSET, source.offset());
    out.text(Name.MESSAGE_ID, source.messageId());
    json.writeEndObject();
    out.text(Name.PAYLOAD, row.payload());
    out.whole(Name.PAYLOAD_BYTES, row.payloadBytes());
    out.flag(Name.PAYLOAD_CUT, row.payloadCut());
    out.text(Name.PAYLOAD_BASE64, row.payloadBase64());
    if (row.rejectedRows() != null) {
      out.startArray(Name.REJECTED_ROWS);
      for (int index : row.rejectedRows()) {
        json.writeNumber(index);
      }
      json.writeEndArray();
    }
  }
}
