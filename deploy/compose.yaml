# Kafka and the job in application mode, for a trial on one host. Checkpoints are on a volume, not on HDFS.
name: riskdiag

x-flink: &flink
  image: riskdiag:0.1.0
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      taskmanager.numberOfTaskSlots: 2
      web.submit.enable: false
  volumes:
    # Docker gives a new volume the owner of this folder in the image, which is Flink's user.
    - checkpoints:/checkpoints
  restart: unless-stopped

services:
  kafka:
    image: apache/kafka:3.9.1
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:29092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:29092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports:
      - 127.0.0.1:9092:9092
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: /opt/kafka/bin/kafka-cluster.sh cluster-id --bootstrap-server localhost:9092
      interval: 10s
      retries: 12

  jobmanager:
    <<: *flink
    # Without the --, Flink would take --config for its own --configDir.
    command: standalone-job --job-classname io.riskdiag.job.ClusterJob -- --config /etc/riskdiag.yaml
    configs:
      - source: settings
        target: /etc/riskdiag.yaml
    ports:
      - 127.0.0.1:8081:8081
    depends_on:
      kafka:
        condition: service_healthy

  taskmanager:
    <<: *flink
    command: taskmanager
    depends_on:
      - jobmanager

configs:
  settings:
    content: |
      kafka.bootstrap-servers: kafka:29092
      parallelism.default: 2
      execution.checkpointing.dir: file:///checkpoints

volumes:
  checkpoints:
  kafka:
