package io.riskdiag.benchmarks.datastream;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Decodes files and Kafka messages straight from their bytes, with one parser for a whole file. */
final class JsonInput<T> extends SimpleStreamFormat<T> implements DeserializationSchema<T> {
  private static final long serialVersionUID = 1;
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER).build();

  private final Class<T> type;
  private final Decoder<T> decoder;

  JsonInput(Class<T> type, Decoder<T> decoder) {
    this.type = type;
    this.decoder = decoder;
  }

  @Override
  public Reader<T> createReader(Configuration config, FSDataInputStream file) throws IOException {
    JsonParser parser = JSON.createParser((InputStream) file);
    return new Reader<>() {
      @Override
      public @Nullable T read() throws IOException {
        return parser.nextToken() == null ? null : decoder.decode(parser);
      }

      @Override
      public void close() throws IOException {
        parser.close();
      }
    };
  }

  @Override
  public T deserialize(byte[] message) throws IOException {
    try (JsonParser parser = JSON.createParser(message)) {
      parser.nextToken();
      return decoder.decode(parser);
    }
  }

  @Override
  public boolean isEndOfStream(T next) {
    return false;
  }

  @Override
  public TypeInformation<T> getProducedType() {
    return TypeInformation.of(type);
  }
}
