package io.riskdiag.benchmarks.datastream;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.Serializable;

/** Reads one JSON object, from a parser that stands on its opening brace. */
interface Decoder<T> extends Serializable {
  T decode(JsonParser parser) throws IOException;
}
