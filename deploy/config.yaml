# Flink's conf/config.yaml for a production cluster. The job's own settings are in riskdiag.yaml.
# Keep one flat key to a line: local-cluster reads this file.

env.java.opts.all: --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.net=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.time=ALL-UNNAMED --add-opens=java.base/java.util.concurrent=ALL-UNNAMED --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED --add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED

jobmanager.memory.process.size: 1600m
# Two slots, with 1 GiB of heap and 256 MiB for RocksDB each.
taskmanager.numberOfTaskSlots: 2
taskmanager.memory.process.size: 4g
taskmanager.memory.managed.size: 512m
taskmanager.network.memory.buffer-debloat.enabled: true

# The job restarts for as long as a broker or HDFS is away. It ends only when a restart cannot help.
restart-strategy.type: exponential-delay
restart-strategy.exponential-delay.max-backoff: 30s

# A second JobManager, or the same one restarted, takes the job over from its last checkpoint.
high-availability.type: zookeeper
high-availability.zookeeper.quorum: zk-1.example.com:2181,zk-2.example.com:2181,zk-3.example.com:2181
high-availability.storageDir: hdfs:///riskdiag/ha

# Flink's REST API has no login. Open it to the operators' network only, or turn on security.ssl.rest.*.
rest.bind-address: 127.0.0.1
web.submit.enable: false
web.cancel.enable: false

# For deploy/monitoring. The reporter listens on every interface, so it is off until you choose it.
# metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
# metrics.reporter.prom.port: 9249-9259
