# For the Flink Kubernetes Operator. Replace the image, the brokers and the NameNode with your own.
apiVersion: v1
kind: ConfigMap
metadata:
  name: riskdiag
data:
  riskdiag.yaml: |
    job.name: riskdiag
    kafka.bootstrap-servers: kafka:9092
---
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: riskdiag
spec:
  image: riskdiag:0.1.0
  flinkVersion: v1_20
  serviceAccount: flink
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: "2"
    taskmanager.memory.managed.size: 512m
    taskmanager.network.memory.buffer-debloat.enabled: "true"
    high-availability.type: kubernetes
    high-availability.storageDir: hdfs://namenode:8020/riskdiag/ha
    # The operator reads these too, so they are here and not in the job's file.
    execution.checkpointing.interval: 30s
    execution.checkpointing.dir: hdfs://namenode:8020/riskdiag/checkpoints
    execution.checkpointing.savepoint-dir: hdfs://namenode:8020/riskdiag/savepoints
    execution.checkpointing.num-retained: "3"
    restart-strategy.type: exponential-delay
    restart-strategy.exponential-delay.max-backoff: 30s
    web.submit.enable: "false"
  jobManager:
    replicas: 2
    resource:
      cpu: 1
      memory: 1600m
  taskManager:
    resource:
      cpu: 2
      memory: 4096m
  podTemplate:
    spec:
      containers:
        - name: flink-main-container
          volumeMounts:
            - name: settings
              mountPath: /etc/riskdiag
      volumes:
        - name: settings
          configMap:
            name: riskdiag
  job:
    jarURI: local:///opt/flink/usrlib/riskdiag-cluster.jar
    entryClass: io.riskdiag.job.ClusterJob
    args: ["--config", "/etc/riskdiag/riskdiag.yaml"]
    parallelism: 4
    upgradeMode: savepoint
    state: running
