package io.riskdiag.job;

import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.operators.CombineOperator;
import io.riskdiag.job.operators.DiagnoseOperator;
import io.riskdiag.job.operators.FleetOperator;
import io.riskdiag.job.operators.MigrateOperator;
import io.riskdiag.job.operators.NoticeOperator;
import io.riskdiag.job.source.Reading;
import io.riskdiag.job.source.RuleFeed;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Notice;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.model.row.Row;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * Wires the stages between any source and any sinks. Operator uids are part of the state format.
 */
public final class Pipeline {
  public static final String DIAGNOSE = "diagnose";
  public static final String FLEET = "fleet";
  public static final String MIGRATE = "migrate";

  /** Where each stage's rows go. A sink with the stage's parallelism is chained to it. */
  public interface Outputs {
    void attach(DataStream<Row> rows, String stage);

    static void sinkTo(DataStream<Row> rows, Sink<Row> sink, String stage) {
      rows.sinkTo(sink)
          .name("write-" + stage)
          .uid("write-" + stage)
          .setParallelism(rows.getParallelism());
    }
  }

  private Pipeline() {}

  /**
   * @param inputId names the input's cluster in snapshots; may be empty
   */
  public static void build(
      DataStream<Reading> input,
      String inputId,
      RuleFeed rules,
      Settings settings,
      Outputs outputs) {
    TypeInformation<Row> rows = Formats.ROW.typeInfo();

    SingleOutputStreamOperator<Parcel> summaries =
        input
            .transform("combine", Formats.PARCEL.typeInfo(), new CombineOperator(settings))
            .uid("combine")
            .setParallelism(input.getParallelism());

    SingleOutputStreamOperator<Notice> notices =
        summaries
            .getSideOutput(CombineOperator.NEWEST_EVENT)
            .global()
            .transform("notices", Formats.NOTICE.typeInfo(), new NoticeOperator(settings, rules))
            .uid("notices")
            .setParallelism(1);
    SingleOutputStreamOperator<Row> diagnosed =
        summaries
            .keyBy(Parcel::merchantId, Types.STRING)
            .connect(notices.broadcast())
            .transform("diagnose", rows, new DiagnoseOperator(settings))
            .uid(DIAGNOSE);

    SingleOutputStreamOperator<Row> fleet =
        diagnosed
            .getSideOutput(DiagnoseOperator.TALLIES)
            .global()
            .transform("fleet", rows, new FleetOperator(settings, inputId))
            .uid(FLEET)
            .setParallelism(1);

    SingleOutputStreamOperator<Row> migrated =
        diagnosed
            .getSideOutput(DiagnoseOperator.DOCKETS)
            .keyBy(Parcel::merchantId, Types.STRING)
            .connect(fleet.getSideOutput(FleetOperator.CONDITIONS).broadcast())
            .transform("migrate", rows, new MigrateOperator(settings))
            .uid(MIGRATE);

    outputs.attach(summaries.getSideOutput(CombineOperator.DEAD_LETTERS), "dead-letters");
    outputs.attach(notices.getSideOutput(NoticeOperator.DEAD_LETTERS), "rule-letters");
    outputs.attach(diagnosed, "diagnoses");
    outputs.attach(fleet, "fleet");
    outputs.attach(migrated, "decisions");
  }
}
