# ./riskdiag run --config examples/riskdiag.yaml
# Keys may be nested or flat. docs/settings.md lists them all.
job.name: riskdiag
kafka:
  bootstrap-servers: ${KAFKA_SERVERS:-127.0.0.1:9092}
source.topic: merchant_risk_topic

input.timezone: UTC
offsets:
  numbering: per-batch
  grace: 3min

# Flink's own settings keep their names.
execution.checkpointing.interval: 10s
