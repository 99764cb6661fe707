package io.riskdiag.core.rules;

import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.model.RuleChange;
import io.riskdiag.model.parse.RuleParser;
import io.riskdiag.model.row.DeadLetter;
import java.util.stream.Stream;

/** Reads a rule change, and accepts it only if a job with these settings could follow it. */
public final class RuleReader {
  private final Settings settings;
  private final RuleParser parser;

  public RuleReader(Settings settings) {
    this.settings = settings;
    parser = new RuleParser(settings.get(Keys.TIMEZONE).orElse(null));
  }

  public RuleParser.Result read(byte[] message) {
    RuleParser.Result result = parser.parse(message);
    try {
      if (result.change() != null) {
        check(result.change());
      }
      return result;
    } catch (SettingException e) {
      return new RuleParser.Result(
          null,
          new DeadLetter.Fault(DeadLetter.Reason.INVALID_FIELD, String.valueOf(e.getMessage())));
    }
  }

  private void check(RuleChange change) {
    for (String key : change.settings().keySet()) {
      if (key.startsWith("fleet.") && change.merchantId() != null) {
        throw new SettingException(key + " cannot be set for one merchant");
      }
      if (Stream.of("rules.", "fleet.", "migration.").noneMatch(key::startsWith)) {
        throw new SettingException(
            key + " cannot change while the job runs; only rules.*, fleet.* and migration.* can");
      }
    }
    settings.with(change.settings());
  }
}
