package io.riskdiag.job.operators;

import io.riskdiag.core.Slides;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.state.Agenda;
import io.riskdiag.job.state.Formats;
import io.riskdiag.job.state.Packed;
import io.riskdiag.job.state.Parcel;
import io.riskdiag.job.state.Progress;
import io.riskdiag.job.state.RuleState;
import io.riskdiag.model.row.Row;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.internal.InternalListState;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;

/**
 * The frame of an operator that is keyed by merchant and acts at slide ends: it keeps the agenda
 * and the last evaluated slide end, so that none is evaluated twice across restores and rescaling.
 *
 * @param <B> the type of the broadcast input
 */
abstract class MerchantOperator<B> extends AbstractStreamOperator<Row>
    implements TwoInputStreamOperator<Parcel, B, Row>, Triggerable<String, VoidNamespace> {
  private static final long serialVersionUID = 1L;

  final Settings settings;
  transient Slides slides;
  transient Agenda agenda;

  /** Every slide end up to this one is done for all merchants. */
  long evaluatedThrough = Slides.NEVER;

  /** The slide end up to which timers are now firing. */
  long target = Slides.NEVER;

  boolean endOfInput;
  transient RuleState rules;
  private transient ListState<Progress> progress;

  MerchantOperator(Settings settings) {
    this.settings = settings;
  }

  /**
   * Does the current merchant's work in a range of slide ends within one page. The range is empty
   * for a timer that lies past the end of input.
   */
  abstract void work(String merchantId, long from, long through) throws Exception;

  /** Called when all merchants are done up to a slide end, before the watermark says so. */
  abstract void completed(long slideEnd) throws Exception;

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    rules = new RuleState(context.getOperatorStateStore(), settings);
    progress = context.getOperatorStateStore().getUnionListState(Progress.state());
    for (Progress stored : progress.get()) {
      try {
        stored.checkResumable(settings);
      } catch (SettingException e) {
        throw new SuppressRestartsException(e);
      }
      evaluatedThrough = Math.max(evaluatedThrough, stored.evaluatedThrough());
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Flink's own window operator reaches namespaces the same way
  public void open() throws Exception {
    slides = settings.slides();
    ListState<Packed> pages =
        getOrCreateKeyedState(
            LongSerializer.INSTANCE,
            new ListStateDescriptor<>("agenda", Formats.PACKED.serializer()));
    agenda =
        new Agenda(
            (InternalListState<String, Long, Packed>) pages,
            getInternalTimerService("slides", VoidNamespaceSerializer.INSTANCE, this),
            slides);
  }

  /** Evaluates up to a slide end or, at the end of input, fires every timer to finish there. */
  final void advanceTo(long slideEnd) throws Exception {
    if (slideEnd > evaluatedThrough) {
      target = slideEnd;
      getTimeServiceManager()
          .orElseThrow()
          .advanceWatermark(endOfInput ? Watermark.MAX_WATERMARK : new Watermark(slideEnd - 1));
      complete(slideEnd);
    }
  }

  @Override
  public final void onEventTime(InternalTimer<String, VoidNamespace> timer) throws Exception {
    long from = timer.getTimestamp() + 1;
    long through = Math.min(target, Agenda.pageEnd(from, slides));
    // Timers fire in order, so earlier pages are whole, and later stages need not wait for more.
    complete(Agenda.pageStart(through, slides) - slides.slideMs());
    work(timer.getKey(), from, through);
  }

  private void complete(long slideEnd) throws Exception {
    if (slideEnd > evaluatedThrough) {
      evaluatedThrough = slideEnd;
      completed(slideEnd);
      output.emitWatermark(new Watermark(slideEnd - 1));
    }
  }

  @Override
  public final void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
    throw new IllegalStateException("no processing-time timer is ever set");
  }

  @Override
  public final void snapshotState(StateSnapshotContext context) throws Exception {
    rules.snapshot(evaluatedThrough);
    progress.update(List.of(Progress.of(evaluatedThrough, endOfInput, settings)));
  }
}
