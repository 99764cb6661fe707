package io.riskdiag.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.riskdiag.core.Slides;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class EncoderTest {

  @Property(seed = "5")
  void everyPrimitiveRoundTrips(
      @ForAll @Size(max = 40) List<Long> numbers, @ForAll double real, @ForAll String text) {
    Encoder out = new Encoder();
    for (long number : numbers) {
      out.whole(number);
      out.signed(number);
      out.time(timeOf(number));
      out.name("n" + number % 30);
    }
    out.real(real);
    out.text(text);

    Decoder in = new Decoder(out.toBytes());
    for (long number : numbers) {
      assertThat(List.of(in.whole(), in.signed(), in.time()))
          .containsExactly(number, number, timeOf(number));
      assertThat(in.name()).isEqualTo("n" + number % 30);
    }
    assertThat(in.real()).isEqualTo(real);
    assertThat(in.text()).isEqualTo(text);
  }

  private static long timeOf(long number) {
    return number % 7 == 0
        ? Slides.NEVER
        : number % 4_000_000_000_000L * (number % 2 == 0 ? 1000 : 1);
  }
}
