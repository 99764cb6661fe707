package io.riskdiag.job.source.pulsar;

import io.riskdiag.core.Words;
import io.riskdiag.core.settings.Keys;
import io.riskdiag.core.settings.Settings;
import io.riskdiag.job.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.admin.PulsarAdmin;
import org.apache.pulsar.client.admin.TopicPolicies;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.impl.PulsarClientImpl;
import org.apache.pulsar.client.impl.conf.ClientConfigurationData;
import org.apache.pulsar.common.policies.data.BacklogQuota;
import org.apache.pulsar.common.policies.data.RetentionPolicies;

/** Checks that Pulsar keeps what a restore needs, and drops nothing unread. */
final class PulsarPolicies {
  private PulsarPolicies() {}

  /**
   * Logs in as the client does. Describes the retention, or throws a {@link Failure} with its fix.
   */
  static String check(Settings settings, PulsarClient client) throws Exception {
    String url =
        settings
            .get(Keys.PULSAR_ADMIN_URL)
            .orElseThrow(
                () ->
                    new Failure("their retention is unknown; set " + Keys.PULSAR_ADMIN_URL.key()));
    ClientConfigurationData given = ((PulsarClientImpl) client).getConfiguration();
    try (PulsarAdmin admin =
        PulsarAdmin.builder()
            .serviceHttpUrl(url)
            .authentication(given.getAuthentication())
            .tlsTrustCertsFilePath(given.getTlsTrustCertsFilePath())
            .enableTlsHostnameVerification(given.isTlsHostnameVerificationEnable())
            .useKeyStoreTls(given.isUseKeyStoreTls())
            .tlsTrustStoreType(given.getTlsTrustStoreType())
            .tlsTrustStorePath(given.getTlsTrustStorePath())
            .tlsTrustStorePassword(given.getTlsTrustStorePassword())
            .connectionTimeout(5, TimeUnit.SECONDS)
            .build()) {
      List<String> found = new ArrayList<>();
      for (String topic : settings.get(Keys.SOURCE_TOPICS)) {
        found.add(check(admin.topicPolicies(), topic));
      }
      return String.join("; ", found);
    }
  }

  private static String check(TopicPolicies policies, String topic) throws Exception {
    if (Objects.requireNonNullElse(policies.getMessageTTL(topic, true), 0) > 0) {
      throw new Failure(
          topic + " has a message TTL, which drops unread messages in silence; remove it");
    }
    for (BacklogQuota quota : policies.getBacklogQuotaMap(topic, true).values()) {
      if (quota.getPolicy() == BacklogQuota.RetentionPolicy.consumer_backlog_eviction
          && (quota.getLimitSize() > 0 || quota.getLimitTime() > 0)) {
        throw new Failure(
            topic
                + " has a backlog quota that drops unread messages in silence; remove it, or let it hold producers");
      }
    }
    RetentionPolicies retention = policies.getRetention(topic, true);
    if (retention == null
        || retention.getRetentionTimeInMinutes() == 0
        || retention.getRetentionSizeInMB() == 0) {
      throw new Failure(
          topic
              + " keeps nothing that was read, so only the newest snapshot can be restored; set a retention as long as you keep savepoints");
    }
    return topic
        + " is kept for "
        + (retention.getRetentionTimeInMinutes() < 0
            ? "ever"
            : Words.roughly(retention.getRetentionTimeInMinutes() * 60_000L))
        + (retention.getRetentionSizeInMB() < 0
            ? ""
            : ", up to " + retention.getRetentionSizeInMB() + " MB");
  }
}
