package io.riskdiag.core.migration;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import io.riskdiag.core.codec.EventCodec;
import io.riskdiag.model.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one slide end puts before migration, for one merchant.
 *
 * @param instructions in the order in which they apply
 */
public record Docket(List<Instruction> instructions, @Nullable Verdict verdict) {
  public static final Docket EMPTY = new Docket(List.of(), null);

  public boolean isEmpty() {
    return instructions.isEmpty() && verdict == null;
  }

  /** Whether this can lead to nothing but a recovery. */
  public boolean isCalm() {
    return instructions.isEmpty() && (verdict == null || !verdict.isCritical());
  }

  public void write(Encoder out) {
    out.all(instructions, EventCodec::write);
    out.optional(verdict, Verdict::write);
  }

  public static Docket read(Decoder in) {
    return new Docket(in.all(EventCodec::readInstruction), in.optional(Verdict::read));
  }
}
