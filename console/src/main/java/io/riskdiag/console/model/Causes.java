package io.riskdiag.console.model;

import io.riskdiag.model.row.DeadLetter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/** Dead letters, counted by what is wrong with them. */
public final class Causes {
  private static final int MAX_CAUSES = 200;
  private static final Pattern PARTICULARS =
      Pattern.compile(
          "(?s)^row \\d+: |(, but is|in UTF-8|different values|; \\d+ more).*|\"[^\"]*\"|(?<![\\w/^-])\\d[\\w:.-]*");

  public record Cause(DeadLetter.Reason reason, boolean accepted, long count, DeadLetter example) {}

  private final Map<String, Cause> byKind = new HashMap<>();

  private final BinaryOperator<DeadLetter> example;

  /** The example of each cause is the letter that was added last. */
  public Causes() {
    this((old, added) -> added);
  }

  /**
   * @param example chooses the one of two like letters that stands for both
   */
  public Causes(BinaryOperator<DeadLetter> example) {
    this.example = example;
  }

  public void add(DeadLetter letter) {
    add(letter, 1);
  }

  public void addAll(Causes others) {
    others.byKind.values().forEach(cause -> add(cause.example, cause.count));
  }

  private void add(DeadLetter letter, long count) {
    String reason = letter.reason() + " " + letter.accepted();
    String kind = reason + PARTICULARS.matcher(letter.message()).replaceAll("");
    byKind.merge(
        byKind.size() < MAX_CAUSES || byKind.containsKey(kind) ? kind : reason,
        new Cause(letter.reason(), letter.accepted(), count, letter),
        (old, more) ->
            new Cause(
                old.reason, old.accepted, old.count + count, example.apply(old.example, letter)));
  }

  public boolean isEmpty() {
    return byKind.isEmpty();
  }

  public List<Cause> commonestFirst() {
    return byKind.values().stream()
        .sorted(
            Comparator.comparingLong(Cause::count)
                .reversed()
                .thenComparing(cause -> cause.example.message()))
        .toList();
  }
}
