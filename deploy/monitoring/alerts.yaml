# Prometheus alert rules, for a job whose job.name is riskdiag.
groups:
  - name: riskdiag
    rules:
      - alert: RiskdiagDown
        expr: absent(flink_taskmanager_job_task_operator_riskdiag_clockDelayMs{job_name="riskdiag"})
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The job is not running.
          description: See "A lost JobManager, or a long downtime" in the runbook.
      - alert: RiskdiagClockBehind
        expr: max(flink_taskmanager_job_task_operator_riskdiag_clockDelayMs{job_name="riskdiag"}) > 300000
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: Windows are evaluated over five minutes late.
          description: A broker is away, a transaction upstream is open, or the job cannot keep up. Run riskdiag doctor.
      - alert: RiskdiagNoCheckpoint
        expr: changes(flink_jobmanager_job_numberOfCompletedCheckpoints{job_name="riskdiag"}[10m]) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No output has been committed for a quarter of an hour.
          description: Look at the checkpoint folder and the job's log.
      - alert: RiskdiagRestarting
        expr: increase(flink_jobmanager_job_numRestarts{job_name="riskdiag"}[15m]) >= 3
        labels:
          severity: warning
        annotations:
          summary: The job keeps restarting.
          description: Its last exception names the cause.
      - alert: RiskdiagFailedCommit
        expr: sum(flink_taskmanager_job_task_operator_riskdiag_failedCommits{job_name="riskdiag"}) > 0
        labels:
          severity: warning
        annotations:
          summary: The broker had aborted output since the last restart.
          description: The log says whether it was written again. Check for a second deployment with this job.name.
      - alert: RiskdiagGuardUp
        expr: max(flink_taskmanager_job_task_operator_riskdiag_guard{job_name="riskdiag"}) == 1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The platform has an incident, and merchants get no strikes.
          description: Run riskdiag top.
      - alert: RiskdiagDeadLetters
        expr: sum by (reason) (increase(flink_taskmanager_job_task_operator_riskdiag_reason_deadLetters{job_name="riskdiag"}[10m])) > 100
        labels:
          severity: warning
        annotations:
          summary: Many messages have a fault.
          description: Run riskdiag dead-letters.
      - alert: RiskdiagLateEvents
        expr: sum(rate(flink_taskmanager_job_task_operator_riskdiag_lateTransactions{job_name="riskdiag"}[10m])) > 0.01 * sum(rate(flink_taskmanager_job_task_operator_riskdiag_events{job_name="riskdiag"}[10m]))
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Over 1% of events are late.
          description: Check the producers' clocks, or raise window.out-of-orderness.
      - alert: RiskdiagDecisionsFailing
        expr: sum(increase(flink_taskmanager_job_task_operator_riskdiag_status_decisions{job_name="riskdiag",status="FAILED"}[30m])) > 0
        labels:
          severity: warning
        annotations:
          summary: Migrations have failed.
          description: See the Migrations page of the console, and check the executor.
