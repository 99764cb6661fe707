package io.riskdiag.model.parse;

import io.riskdiag.model.Instruction;
import io.riskdiag.model.Spelling;
import io.riskdiag.model.Tier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of an input message. */
enum Field {
  TYPE,
  MERCHANT_ID,
  TIMESTAMP,
  BATCH_ID,
  OFFSET,
  EXPECTED_OFFSET,
  STATUS,
  AMOUNT,
  CHANNEL,
  LATENCY_MS,
  FIRST_OFFSET,
  LAST_OFFSET,
  SCORE,
  COMMAND_ID,
  ACTION,
  TO_TIER,
  OPERATOR,
  NOTE,
  DECISION_ID,
  OUTCOME;

  /** The clean spelling, in camel case. */
  final String jsonName = Spelling.camelCase(this);

  /**
   * Whether a fraction here is a measurement. Other fields keep its digits, to read them exactly.
   */
  boolean isMeasure() {
    return this == AMOUNT || this == LATENCY_MS || this == SCORE;
  }

  /** Whether the spaces around a value belong to it. */
  boolean isProse() {
    return this == OPERATOR || this == NOTE;
  }

  /** Whether nearby messages often have the same value here. */
  boolean isLabel() {
    return this == TYPE || this == STATUS || this == CHANNEL || this == BATCH_ID;
  }

  /** The values that the field can have, if it has a fixed set. */
  List<String> choices() {
    Enum<?>[] constants =
        switch (this) {
          case TYPE -> EventParser.Type.values();
          case STATUS -> EventParser.Status.values();
          case ACTION -> Instruction.Action.values();
          case TO_TIER -> Tier.values();
          case OUTCOME -> Instruction.Outcome.values();
          default -> new Enum<?>[0];
        };
    return Arrays.stream(constants).map(Enum::name).toList();
  }

  /** The field that a key names, in camel or snake case and any letter case. */
  static @Nullable Field named(String key) {
    for (Field field : values()) {
      if (key.equalsIgnoreCase(field.jsonName) || key.equalsIgnoreCase(field.name())) {
        return field;
      }
    }
    return null;
  }
}
