package io.riskdiag.console.rows;

import io.riskdiag.core.Slides;
import io.riskdiag.core.rules.RuleBook;
import io.riskdiag.core.rules.RuleReader;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.source.RuleFeed;
import io.riskdiag.job.source.kafka.RuleTopic;
import io.riskdiag.model.parse.RuleParser;
import java.util.ArrayList;
import java.util.List;

/**
 * The topic of rule changes, as a reader outside the job sees it.
 *
 * @param results each change or fault, in the order of the topic
 */
public record RuleHistory(List<RuleParser.Result> results, RuleBook book) {
  public static RuleHistory read(Settings settings) {
    RuleHistory history = new RuleHistory(new ArrayList<>(), new RuleBook(settings));
    RuleReader reader = new RuleReader(settings);
    try (RuleFeed topic = new RuleTopic(settings)) {
      topic.readAll(
          message -> {
            RuleParser.Result result = reader.read(message.value());
            if (result.change() != null) {
              history.book.add(result.change(), Slides.NEVER);
            }
            if (result.change() != null || result.fault() != null) {
              history.results.add(result);
            }
          });
    }
    return history;
  }
}
