package io.riskdiag.servers;

import java.util.Optional;
import java.util.Set;
import org.apache.bookkeeper.conf.ServerConfiguration;
import org.apache.pulsar.broker.PulsarService;
import org.apache.pulsar.broker.ServiceConfiguration;
import org.apache.pulsar.client.admin.PulsarAdmin;
import org.apache.pulsar.common.policies.data.ClusterData;
import org.apache.pulsar.common.policies.data.TenantInfo;
import org.apache.pulsar.metadata.bookkeeper.BKCluster;

/**
 * A Pulsar broker and a bookie on loopback, until killed. Takes a data folder, the broker's port
 * and its admin port.
 */
public final class LocalPulsar {
  private static final String CLUSTER = "local";
  private static final String LOOPBACK = "127.0.0.1";

  private LocalPulsar() {}

  public static void main(String[] args) {
    try {
      String metadata = "rocksdb://" + args[0] + "/metadata";
      BKCluster.builder()
          .baseServerConfiguration(bookie())
          .metadataServiceUri(metadata)
          .dataDir(args[0] + "/bookie")
          .numBookies(1)
          .build();
      PulsarService pulsar =
          new PulsarService(broker(metadata, Integer.parseInt(args[1]), Integer.parseInt(args[2])));
      pulsar.start();
      createNamespace(pulsar);
      System.out.println("Pulsar is ready at " + pulsar.getBrokerServiceUrl());
    } catch (Exception e) {
      // The threads that have started would keep the process alive.
      System.err.println("Pulsar did not start: " + e);
      Runtime.getRuntime().halt(1);
    }
  }

  private static ServerConfiguration bookie() {
    ServerConfiguration bookie = new ServerConfiguration();
    bookie
        .setAdvertisedAddress(LOOPBACK)
        .setAllowLoopback(true)
        .setListeningInterface("lo")
        .setAllowEphemeralPorts(true);
    bookie.setJournalSyncData(false).setDiskUsageThreshold(0.999f).setDiskUsageWarnThreshold(0.99f);
    return bookie;
  }

  private static ServiceConfiguration broker(String metadata, int port, int adminPort) {
    ServiceConfiguration broker = new ServiceConfiguration();
    broker.setClusterName(CLUSTER);
    broker.setRunningStandalone(true);
    broker.setMetadataStoreUrl(metadata);
    broker.setConfigurationMetadataStoreUrl(metadata);
    broker.setBindAddress(LOOPBACK);
    broker.setAdvertisedAddress(LOOPBACK);
    broker.setBrokerServicePort(Optional.of(port));
    broker.setWebServicePort(Optional.of(adminPort));
    broker.setNumHttpServerThreads(8);
    // There is one bookie, and one broker to balance load between.
    broker.setManagedLedgerDefaultEnsembleSize(1);
    broker.setManagedLedgerDefaultWriteQuorum(1);
    broker.setManagedLedgerDefaultAckQuorum(1);
    broker.setLoadBalancerEnabled(false);
    broker.setLoadBalancerOverrideBrokerNicSpeedGbps(Optional.of(1.0));
    broker.setDefaultRetentionTimeInMinutes(-1);
    broker.setDefaultRetentionSizeInMB(-1);
    broker.setBrokerDeleteInactiveTopicsEnabled(false);
    return broker;
  }

  private static void createNamespace(PulsarService pulsar) throws Exception {
    PulsarAdmin admin = pulsar.getAdminClient();
    if (admin.clusters().getClusters().isEmpty()) {
      admin
          .clusters()
          .createCluster(
              CLUSTER,
              ClusterData.builder()
                  .brokerServiceUrl(pulsar.getBrokerServiceUrl())
                  .serviceUrl(pulsar.getWebServiceAddress())
                  .build());
      admin
          .tenants()
          .createTenant("public", TenantInfo.builder().allowedClusters(Set.of(CLUSTER)).build());
      admin.namespaces().createNamespace("public/default", Set.of(CLUSTER));
    }
  }
}
