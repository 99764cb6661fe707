package io.riskdiag.job.launch;

import io.riskdiag.job.snapshot.Snapshot;
import io.riskdiag.job.source.stream.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a job would start, and all that speaks against it. Making one changes nothing.
 *
 * @param from absent for an empty start
 * @param facts lines for the user
 * @param refusals each with its cause and its remedy
 * @param floors by partition, a position before which nothing is read
 */
public record StartPlan(
    @Nullable Snapshot from,
    List<String> facts,
    List<RuntimeException> refusals,
    String inputId,
    Map<String, Position> floors) {
  /** Throws the first refusal, if there is one. */
  public void check() {
    if (!refusals.isEmpty()) {
      throw refusals.get(0);
    }
  }
}
