package io.riskdiag.job.state;

import io.riskdiag.core.codec.Encoder;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Flink's view of a {@link Format}: the length of the encoded value, then its bytes. */
public final class FormatSerializer<T> extends TypeSerializer<T> {
  private static final long serialVersionUID = 1L;

  private final String name;
  private transient @Nullable Format<T> format;
  private transient @Nullable Encoder encoder;

  FormatSerializer(String name) {
    this.name = name;
  }

  @Override
  public void serialize(T value, DataOutputView target) throws IOException {
    if (encoder == null) {
      encoder = new Encoder();
    }
    format().writer().accept(value, encoder.reset());
    target.writeInt(encoder.size());
    target.write(encoder.buffer(), 0, encoder.size());
  }

  @Override
  public T deserialize(DataInputView source) throws IOException {
    return format().decode(bytesOf(source));
  }

  @Override
  public T deserialize(T reuse, DataInputView source) throws IOException {
    return deserialize(source);
  }

  @Override
  public T copy(T value) {
    return isImmutableType() ? value : format().decode(format().encode(value, new Encoder()));
  }

  @Override
  public T copy(T value, T reuse) {
    return copy(value);
  }

  @Override
  public void copy(DataInputView source, DataOutputView target) throws IOException {
    byte[] bytes = bytesOf(source);
    target.writeInt(bytes.length);
    target.write(bytes);
  }

  @Override
  public boolean isImmutableType() {
    return !format().mutable();
  }

  @Override
  public TypeSerializer<T> duplicate() {
    return new FormatSerializer<>(name);
  }

  @Override
  public @Nullable T createInstance() {
    return null;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<T> snapshotConfiguration() {
    return new Snapshot<>(name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FormatSerializer<?> serializer && serializer.name.equals(name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  private Format<T> format() {
    if (format == null) {
      format = Formats.named(name);
    }
    return format;
  }

  /** Records the format's name and version. Snapshots name this class, so it must not move. */
  public static final class Snapshot<T> implements TypeSerializerSnapshot<T> {
    private String name;

    public Snapshot() {
      this("");
    }

    private Snapshot(String name) {
      this.name = name;
    }

    @Override
    public int getCurrentVersion() {
      return Encoder.FORMAT;
    }

    @Override
    public void writeSnapshot(DataOutputView out) throws IOException {
      out.writeUTF(name);
    }

    @Override
    public void readSnapshot(int version, DataInputView in, ClassLoader classLoader)
        throws IOException {
      if (version != Encoder.FORMAT) {
        throw new IOException(
            "the snapshot has state format "
                + version
                + ", and this release reads format "
                + Encoder.FORMAT);
      }
      name = in.readUTF();
    }

    @Override
    public TypeSerializer<T> restoreSerializer() {
      return new FormatSerializer<>(name);
    }

    @Override
    public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(
        TypeSerializerSnapshot<T> old) {
      return old instanceof Snapshot<T> snapshot && snapshot.name.equals(name)
          ? TypeSerializerSchemaCompatibility.compatibleAsIs()
          : TypeSerializerSchemaCompatibility.incompatible();
    }
  }

  private static byte[] bytesOf(DataInputView source) throws IOException {
    byte[] bytes = new byte[source.readInt()];
    source.readFully(bytes);
    return bytes;
  }
}
