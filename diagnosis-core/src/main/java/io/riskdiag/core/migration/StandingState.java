package io.riskdiag.core.migration;

import io.riskdiag.core.Slides;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.model.Tier;
import io.riskdiag.model.row.Decision;
import io.riskdiag.model.row.Standing;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A merchant's standing as it is stored. Only {@link Migration} changes it. It never expires. */
public final class StandingState {

  /** The merchant's last decision record, while that is a suppressed one. */
  record Suppression(Decision.Trigger trigger, Decision.Reason reason, long at) {}

  Tier tier = Tier.LOW;
  Tier floor = Tier.LOW;
  boolean hold;
  long strikes;
  long firstStrikeAt = Slides.NEVER;
  long lastStrikeAt = Slides.NEVER;
  long lastCriticalAt = Slides.NEVER;

  @Nullable Suppression suppression;
  CommandLog commands = new CommandLog();

  /** Whether nothing has happened to the merchant that must be remembered. */
  public boolean isBlank() {
    return lastCriticalAt == Slides.NEVER && commands.isEmpty();
  }

  public boolean isAboveFloor() {
    return tier.isAbove(floor);
  }

  public Standing row(
      String merchantId,
      long now,
      @Nullable Decision pending,
      @Nullable List<Standing.AppliedCommand> applied) {
    return new Standing(
        merchantId,
        Instant.ofEpochMilli(now),
        tier,
        floor,
        hold,
        strikes,
        pending == null ? null : pending.decisionId(),
        applied);
  }

  public void write(Encoder out) {
    out.constant(tier);
    out.constant(floor);
    out.flag(hold);
    out.whole(strikes);
    out.time(firstStrikeAt);
    out.time(lastStrikeAt);
    out.time(lastCriticalAt);

    out.optional(
        suppression,
        (last, to) -> {
          to.constant(last.trigger);
          to.constant(last.reason);
          to.time(last.at);
        });
    commands.write(out);
  }

  public static StandingState read(Decoder in) {
    StandingState standing = new StandingState();
    standing.tier = in.constant(Tier.values());
    standing.floor = in.constant(Tier.values());
    standing.hold = in.flag();
    standing.strikes = in.whole();
    standing.firstStrikeAt = in.time();
    standing.lastStrikeAt = in.time();
    standing.lastCriticalAt = in.time();

    standing.suppression =
        in.optional(
            from ->
                new Suppression(
                    from.constant(Decision.Trigger.values()),
                    from.constant(Decision.Reason.values()),
                    from.time()));
    standing.commands = CommandLog.read(in);
    return standing;
  }
}
