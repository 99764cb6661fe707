package io.riskdiag.job.state;

import io.riskdiag.core.codec.Decoder;
import io.riskdiag.core.codec.Encoder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;

/**
 * A type that is stored in state or sent between operators, and its encoding.
 *
 * @param name stands in snapshots, and must never change
 * @param mutable whether values change after they were handed to Flink
 */
public record Format<T>(
    String name,
    Class<T> type,
    boolean mutable,
    BiConsumer<T, Encoder> writer,
    Function<Decoder, T> reader) {

  public byte[] encode(T value, Encoder out) {
    writer.accept(value, out.reset());
    return out.toBytes();
  }

  public T decode(byte[] bytes) {
    return reader.apply(new Decoder(bytes));
  }

  public TypeSerializer<T> serializer() {
    return new FormatSerializer<>(name);
  }

  public TypeInformation<T> typeInfo() {
    return new FormatTypeInfo<>(name);
  }
}
