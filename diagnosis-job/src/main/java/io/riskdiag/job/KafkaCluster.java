package io.riskdiag.job;

import static java.util.Objects.requireNonNull;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Family;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Setting;
import io.riskdiag.core.settings.SettingException;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.sinks.KafkaAccess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * An administrator's view of the input's or the output's Kafka cluster. A mistake costs one line.
 */
public final class KafkaCluster implements AutoCloseable {
  private static final Duration REACH_WITHIN = Duration.ofSeconds(5);

  private final KafkaAccess access;
  private final Setting<?> address;
  private final Family properties;
  private final Admin admin;

  private KafkaCluster(KafkaAccess access, Setting<?> address, Family properties) {
    this.access = access;
    this.address = address;
    this.properties = properties;
    try {
      admin = access.admin();
    } catch (KafkaException e) {
      String cause = Failure.rootMessage(e);
      // The parser of that property quotes the word that it trips on, which can be the password.
      throw new Failure(
          "cannot reach Kafka at "
              + access.servers()
              + " ("
              + address.key()
              + "): "
              + (isAboutJaas(e)
                  ? properties.prefix() + "sasl.jaas.config is missing or not valid"
                  : cause));
    }
  }

  private static boolean isAboutJaas(Throwable thrown) {
    return ExceptionUtils.findThrowable(
            thrown,
            cause ->
                Arrays.stream(cause.getStackTrace())
                    .anyMatch(
                        frame ->
                            frame.getClassName().contains(".Jaas")
                                || frame.getClassName().endsWith(".LoginContext")))
        .isPresent();
  }

  public static KafkaCluster output(Settings settings) {
    return new KafkaCluster(
        outputAccess(settings), Keys.BOOTSTRAP_SERVERS, Family.KAFKA_PROPERTIES);
  }

  public static KafkaCluster input(Settings settings) {
    return settings.get(Keys.SOURCE_SERVERS).isPresent()
        ? new KafkaCluster(
            inputAccess(settings), Keys.SOURCE_SERVERS, Family.SOURCE_KAFKA_PROPERTIES)
        : new KafkaCluster(inputAccess(settings), Keys.BOOTSTRAP_SERVERS, Family.KAFKA_PROPERTIES);
  }

  public static KafkaAccess outputAccess(Settings settings) {
    return new KafkaAccess(
        settings.get(Keys.BOOTSTRAP_SERVERS), settings.all(Family.KAFKA_PROPERTIES));
  }

  /** A cluster of its own is never sent the credentials of the output's. */
  public static KafkaAccess inputAccess(Settings settings) {
    Optional<String> own = settings.get(Keys.SOURCE_SERVERS);
    Map<String, String> properties =
        own.isPresent() ? new HashMap<>() : settings.all(Family.KAFKA_PROPERTIES);
    properties.putAll(settings.all(Family.SOURCE_KAFKA_PROPERTIES));
    return new KafkaAccess(own.orElse(settings.get(Keys.BOOTSTRAP_SERVERS)), properties);
  }

  public KafkaAccess access() {
    return access;
  }

  public Admin admin() {
    return admin;
  }

  /** The cluster's id. Fails within seconds if no broker answers. */
  public String id() throws InterruptedException {
    try {
      return admin
          .describeCluster(new DescribeClusterOptions().timeoutMs((int) REACH_WITHIN.toMillis()))
          .clusterId()
          .get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof AuthenticationException) {
        throw new Failure(
            "cannot log in to Kafka at "
                + access.servers()
                + "; check "
                + properties.prefix()
                + "*",
            e);
      }
      throw new Failure(
          "cannot reach Kafka at "
              + access.servers()
              + " within "
              + REACH_WITHIN.toSeconds()
              + "s; start a broker, or set "
              + address.key());
    }
  }

  /** Those of the topics that exist. */
  public List<TopicDescription> describe(Collection<String> topics)
      throws ExecutionException, InterruptedException {
    List<TopicDescription> found = new ArrayList<>();
    for (KafkaFuture<TopicDescription> asked :
        admin.describeTopics(topics).topicNameValues().values()) {
      awaitUnless(asked, UnknownTopicOrPartitionException.class).ifPresent(found::add);
    }
    return found;
  }

  /** Creates those of the topics that are missing. */
  public void create(List<NewTopic> wanted) throws InterruptedException {
    try {
      Set<String> existing = admin.listTopics().names().get();
      for (KafkaFuture<Void> created :
          admin
              .createTopics(
                  wanted.stream().filter(topic -> !existing.contains(topic.name())).toList())
              .values()
              .values()) {
        awaitUnless(created, TopicExistsException.class);
      }
    } catch (ExecutionException e) {
      throw new Failure("cannot create the missing topics at " + access.servers(), e);
    }
  }

  /** A broker's or topic's configuration, if this user may see it. */
  public Optional<Config> config(ConfigResource.Type type, String name)
      throws ExecutionException, InterruptedException {
    ConfigResource resource = new ConfigResource(type, name);
    return awaitUnless(
        admin.describeConfigs(List.of(resource)).values().get(resource),
        AuthorizationException.class);
  }

  /**
   * @throws SettingException if the broker is known to allow no transaction this long
   */
  public void checkTransactionTimeout(Duration timeout)
      throws ExecutionException, InterruptedException {
    Node broker = admin.describeCluster().nodes().get().iterator().next();
    Optional<Long> limit =
        config(ConfigResource.Type.BROKER, broker.idString())
            .map(config -> config.get("transaction.max.timeout.ms"))
            .map(entry -> Long.valueOf(entry.value()));
    if (limit.isPresent() && limit.get() < timeout.toMillis()) {
      throw new SettingException(
          Keys.TRANSACTION_TIMEOUT.key()
              + " must be at most the broker's transaction.max.timeout.ms ("
              + Words.duration(limit.get())
              + ")");
    }
  }

  private static <T> Optional<T> awaitUnless(
      @Nullable KafkaFuture<T> result, Class<? extends KafkaException> harmless)
      throws ExecutionException, InterruptedException {
    try {
      return Optional.ofNullable(requireNonNull(result).get());
    } catch (ExecutionException e) {
      if (harmless.isInstance(e.getCause())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
