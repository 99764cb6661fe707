package io.riskdiag.core.codec;

import io.riskdiag.model.Tier;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Finding;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored form of a decision in a merchant's history. */
public final class DecisionCodec {
  private DecisionCodec() {}

  public static void write(Decision decision, Encoder out) {
    out.text(decision.decisionId());
    out.text(decision.merchantId());
    out.constant(decision.status());
    out.constant(decision.trigger());
    out.constant(decision.fromTier());
    out.constant(decision.toTier());
    out.time(decision.decidedAt().toEpochMilli());
    out.time(decision.updatedAt().toEpochMilli());
    out.all(
        Objects.requireNonNullElse(decision.causes(), List.<Finding.Code>of()),
        (code, to) -> to.constant(code));
    out.optionalConstant(decision.reason());
    out.text(decision.message());
    // A decision is always the whole of a value, so it can end here.
    if (decision.rulesVersion() != null) {
      out.text(decision.rulesVersion());
    }
  }

  public static Decision read(Decoder in) {
    return new Decision(
        in.text(),
        in.text(),
        in.constant(Decision.Status.values()),
        in.constant(Decision.Trigger.values()),
        in.constant(Tier.values()),
        in.constant(Tier.values()),
        Instant.ofEpochMilli(in.time()),
        Instant.ofEpochMilli(in.time()),
        causes(in),
        in.optionalConstant(Decision.Reason.values()),
        in.text(),
        in.isAtEnd() ? null : in.text());
  }

  private static @Nullable List<Finding.Code> causes(Decoder in) {
    List<Finding.Code> causes = in.all(from -> from.constant(Finding.Code.values()));
    return causes.isEmpty() ? null : causes;
  }
}
