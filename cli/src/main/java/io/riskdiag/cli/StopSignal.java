package io.riskdiag.cli;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Takes over Ctrl-C and SIGTERM. A shutdown hook would not do: it runs beside Flink's own hooks,
 * which delete the files that a last snapshot needs. A second signal ends the process at once.
 */
public final class StopSignal {
  private static final int INTERRUPTED = 130;

  private final CountDownLatch received = new CountDownLatch(1);

  private StopSignal() {}

  public static StopSignal install() throws ReflectiveOperationException {
    StopSignal stop = new StopSignal();
    // By reflection, because the compiler's warning about these supported classes cannot be
    // silenced.
    Class<?> signal = Class.forName("sun.misc.Signal");
    Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
    Object handler =
        MethodHandleProxies.asInterfaceInstance(
            handlerType,
            MethodHandles.dropArguments(
                MethodHandles.lookup().bind(stop, "receive", MethodType.methodType(void.class)),
                0,
                signal));
    for (String name : List.of("INT", "TERM")) {
      signal
          .getMethod("handle", signal, handlerType)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    }
    return stop;
  }

  void receive() {
    if (isReceived()) {
      Runtime.getRuntime().halt(INTERRUPTED);
    }
    received.countDown();
  }

  public boolean isReceived() {
    return received.getCount() == 0;
  }

  /** Waits at most this long, and returns whether the signal has come. */
  public boolean await(Duration limit) throws InterruptedException {
    return received.await(limit.toMillis(), TimeUnit.MILLISECONDS);
  }

  public void await() throws InterruptedException {
    received.await();
  }
}
