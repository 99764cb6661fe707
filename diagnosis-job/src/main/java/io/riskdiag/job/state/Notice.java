package io.riskdiag.job.state;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.codec.RuleCodec;
import io.riskdiag.model.RuleChange;

/** What every subtask of the diagnosis is told. */
public sealed interface Notice {
  record Change(RuleChange change) implements Notice {}

  /** All changes that existed when the job started have been told. */
  record RulesLoaded() implements Notice {}

  /** At the end of input: the newest event that one reader has seen. */
  record NewestEvent(long timeMs) implements Notice {}

  default void write(Encoder out) {
    out.optional(this instanceof Change notice ? notice.change : null, RuleCodec::write);
    out.optional(
        this instanceof NewestEvent notice ? notice : null, (newest, to) -> to.time(newest.timeMs));
  }

  static Notice read(Decoder in) {
    Notice change = in.optional(from -> new Change(RuleCodec.read(from)));
    Notice newest = in.optional(from -> new NewestEvent(from.time()));
    return change != null ? change : newest != null ? newest : new RulesLoaded();
  }
}
