package io.riskdiag.job.state;

import io.riskdiag.core.Words;
import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Setting;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.core.slide.Numbering;
import io.riskdiag.model.Spelling;
import org.apache.flink.api.common.state.ListStateDescriptor;

/**
 * How far an operator had come at a snapshot, and the settings that gave its state its meaning.
 *
 * @param evaluatedThrough the last slide end that was evaluated
 * @param ended whether that was the end of input
 */
public record Progress(
    long evaluatedThrough, boolean ended, long slideMs, long windowMs, Numbering numbering) {

  public static ListStateDescriptor<Progress> state() {
    return new ListStateDescriptor<>("progress", Formats.PROGRESS.serializer());
  }

  public static Progress of(long evaluatedThrough, boolean ended, Settings settings) {
    return new Progress(
        evaluatedThrough,
        ended,
        settings.millis(Keys.WINDOW_SLIDE),
        settings.millis(Keys.WINDOW_SIZE),
        settings.get(Keys.NUMBERING));
  }

  /**
   * @throws SettingException if a job with these settings cannot go on from here
   */
  public void checkResumable(Settings settings) {
    if (ended) {
      throw new SettingException(
          "the snapshot is of a drained job, which wrote its last windows and cannot be resumed");
    }
    Progress now = of(evaluatedThrough, false, settings);
    checkSame(Keys.WINDOW_SLIDE, Words.duration(slideMs), Words.duration(now.slideMs));
    checkSame(Keys.WINDOW_SIZE, Words.duration(windowMs), Words.duration(now.windowMs));
    checkSame(Keys.NUMBERING, Spelling.kebabCase(numbering), Spelling.kebabCase(now.numbering));
  }

  private static void checkSame(Setting<?> setting, String stored, String given) {
    if (!stored.equals(given)) {
      throw new SettingException(
          setting.key()
              + " cannot change at a restore: it is "
              + given
              + ", and the snapshot has "
              + stored);
    }
  }

  void write(Encoder out) {
    out.time(evaluatedThrough);
    out.flag(ended);
    out.whole(slideMs);
    out.whole(windowMs);
    out.constant(numbering);
  }

  static Progress read(Decoder in) {
    return new Progress(
        in.time(), in.flag(), in.whole(), in.whole(), in.constant(Numbering.values()));
  }
}
