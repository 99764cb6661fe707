# From the root of an unpacked release:  docker build -f deploy/Dockerfile -t riskdiag:0.1.0 .
FROM flink:1.20-java17

# Flink needs Hadoop's client for hdfs:// paths.
COPY lib/hadoop-client-api-*.jar lib/hadoop-client-runtime-*.jar lib/commons-logging-*.jar /opt/flink/lib/
COPY riskdiag-cluster.jar /opt/flink/usrlib/
RUN install -d -o flink -g flink /checkpoints
