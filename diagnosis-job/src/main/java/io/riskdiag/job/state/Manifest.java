package io.riskdiag.job.state;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.codec.RuleCodec;
import io.riskdiag.core.settings.Keys;
import java.util.SortedMap;
import org.apache.flink.api.common.state.ListStateDescriptor;

/**
 * What a snapshot says about the job that wrote it.
 *
 * @param writtenAtMs by the wall clock
 * @param inputId names the cluster that the source positions belong to, if it has a name
 * @param settings those that the user gave, without secrets
 */
public record Manifest(long writtenAtMs, String inputId, SortedMap<String, String> settings) {
  public static ListStateDescriptor<Manifest> state() {
    return new ListStateDescriptor<>("manifest", Formats.MANIFEST.serializer());
  }

  public String jobName() {
    return Keys.JOB_NAME.parse(
        settings.getOrDefault(Keys.JOB_NAME.key(), Keys.JOB_NAME.defaultText()));
  }

  void write(Encoder out) {
    out.time(writtenAtMs);
    out.text(inputId);
    RuleCodec.writeSettings(settings, out);
  }

  static Manifest read(Decoder in) {
    return new Manifest(in.time(), in.text(), RuleCodec.readSettings(in));
  }
}
