package io.riskdiag.system.reference;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowsTest {
  @Test
  void allowsInterleavedMerchantsRoundingAndMessages() throws IOException {
    var expected = rows("{'merchantId':'A','f':[{'x':1.0}]},{'merchantId':'B','n':2}");
    var actual =
        rows(
            "{'merchantId':'B','n':2.0,'schemaVersion':1},{'merchantId':'A','f':[{'x':1.0000009,'message':'m'}]}");
    assertThatCode(() -> Rows.assertMatch("rows", expected, actual)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'n':3000000000}   | {'n':3000000001}    | the fleet, row 1: field n should be 3000000000
          {'x':1.0}          | {'x':1.000002}      | field x should be 1.0 but is 1.000002
          {'n':1}            | {'n':'1'}           | field n should be 1 but is "1"
          {'n':1}            | {}                  | field n should be 1 but is absent
          {'f':[{}]}         | {'f':[{'n':null}]}  | field f[0].n should be absent but is null
          {'f':[1]}          | {'f':[1,2]}         | field f[1] should be absent but is 2
          {'n':1},{'n':2}    | {'n':2},{'n':1}     | row 1: field n should be 1 but is 2
          {'n':1},{'n':2}    | {'n':1}             | row 2: expected 2 rows but there are 1
          {'merchantId':'B'} | {'merchantId':'A'}  | merchant A, row 1: expected 0 rows
          """)
  void namesTheDifference(String expected, String actual, String message) throws IOException {
    var want = rows(expected);
    var have = rows(actual);
    assertThatThrownBy(() -> Rows.assertMatch("rows", want, have))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(message, "expected: ", "actual: ");
  }

  private static List<JsonNode> rows(String text) throws IOException {
    return Json.MAPPER.readTree("[" + text.replace('\'', '"') + "]").valueStream().toList();
  }
}
