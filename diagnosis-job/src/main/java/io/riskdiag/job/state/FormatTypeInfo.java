package io.riskdiag.job.state;

import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Declares a stream of a {@link Format}'s values. */
final class FormatTypeInfo<T> extends TypeInformation<T> {
  private static final long serialVersionUID = 1L;

  private final String name;

  FormatTypeInfo(String name) {
    this.name = name;
  }

  @Override
  public Class<T> getTypeClass() {
    return Formats.<T>named(name).type();
  }

  @Override
  public TypeSerializer<T> createSerializer(SerializerConfig config) {
    return new FormatSerializer<>(name);
  }

  @Override
  @SuppressWarnings("deprecation") // abstract in Flink 1.20
  public TypeSerializer<T> createSerializer(ExecutionConfig config) {
    return new FormatSerializer<>(name);
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof FormatTypeInfo<?>;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FormatTypeInfo<?> info && info.name.equals(name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
