# From the project's root, after `mvn package`:  docker build -f deploy/Dockerfile -t riskdiag:0.1.0 .
FROM flink:1.20-java17

# The build leaves Hadoop's client there, which Flink needs for hdfs:// paths.
COPY cli/target/hadoop/ /opt/flink/lib/
COPY diagnosis-job/target/riskdiag-cluster.jar /opt/flink/usrlib/
RUN install -d -o flink -g flink /checkpoints
