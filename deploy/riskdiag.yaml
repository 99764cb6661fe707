# The job's settings for production. Give this same file to the job and to every command.
job.name: riskdiag
kafka.bootstrap-servers: kafka-1.example.com:9092,kafka-2.example.com:9092,kafka-3.example.com:9092

parallelism.default: 4
execution.checkpointing.dir: hdfs:///riskdiag/checkpoints
execution.checkpointing.savepoint-dir: hdfs:///riskdiag/savepoints
# Older checkpoints are what is left when the newest is damaged.
execution.checkpointing.num-retained: 3
