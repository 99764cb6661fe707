# promtool test rules alerts-test.yaml
rule_files:
  - alerts.yaml
tests:
  - name: a healthy job raises nothing
    interval: 1m
    input_series:
      - series: flink_taskmanager_job_task_operator_riskdiag_clockDelayMs{job_name="riskdiag"}
        values: 20000x60
      - series: flink_jobmanager_job_numberOfCompletedCheckpoints{job_name="riskdiag"}
        values: 0+2x60
      - series: flink_jobmanager_job_numRestarts{job_name="riskdiag"}
        values: 1x60
      - series: flink_taskmanager_job_task_operator_riskdiag_failedCommits{job_name="riskdiag"}
        values: 0x60
      - series: flink_taskmanager_job_task_operator_riskdiag_guard{job_name="riskdiag"}
        values: 0x60
      - series: flink_taskmanager_job_task_operator_riskdiag_reason_deadLetters{job_name="riskdiag",reason="TOO_LARGE"}
        values: 0+1x60
      - series: flink_taskmanager_job_task_operator_riskdiag_lateTransactions{job_name="riskdiag"}
        values: 0+1x60
      - series: flink_taskmanager_job_task_operator_riskdiag_events{job_name="riskdiag"}
        values: 0+1000x60
      - series: flink_taskmanager_job_task_operator_riskdiag_status_decisions{job_name="riskdiag",status="FAILED"}
        values: 2x60
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples: []
  - name: a job in every kind of trouble raises all but the one for its absence
    interval: 1m
    input_series:
      - series: flink_taskmanager_job_task_operator_riskdiag_clockDelayMs{job_name="riskdiag"}
        values: 20000+60000x50
      - series: flink_jobmanager_job_numberOfCompletedCheckpoints{job_name="riskdiag"}
        values: 7x60
      - series: flink_jobmanager_job_numRestarts{job_name="riskdiag"}
        values: 0+1x60
      - series: flink_taskmanager_job_task_operator_riskdiag_failedCommits{job_name="riskdiag"}
        values: 1x60
      - series: flink_taskmanager_job_task_operator_riskdiag_guard{job_name="riskdiag"}
        values: 1x60
      - series: flink_taskmanager_job_task_operator_riskdiag_reason_deadLetters{job_name="riskdiag",reason="TOO_LARGE"}
        values: 0+50x60
      - series: flink_taskmanager_job_task_operator_riskdiag_lateTransactions{job_name="riskdiag"}
        values: 0+50x60
      - series: flink_taskmanager_job_task_operator_riskdiag_events{job_name="riskdiag"}
        values: 0+1000x60
      - series: flink_taskmanager_job_task_operator_riskdiag_status_decisions{job_name="riskdiag",status="FAILED"}
        values: 0+1x60
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - labels: '{alertname="RiskdiagClockBehind"}'
            value: 1
          - labels: '{alertname="RiskdiagNoCheckpoint"}'
            value: 1
          - labels: '{alertname="RiskdiagRestarting"}'
            value: 1
          - labels: '{alertname="RiskdiagFailedCommit"}'
            value: 1
          - labels: '{alertname="RiskdiagGuardUp"}'
            value: 1
          - labels: '{alertname="RiskdiagDeadLetters"}'
            value: 1
          - labels: '{alertname="RiskdiagLateEvents"}'
            value: 1
          - labels: '{alertname="RiskdiagDecisionsFailing"}'
            value: 1
  - name: a job that is gone is missed
    interval: 1m
    input_series: []
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - labels: '{alertname="RiskdiagDown"}'
            value: 1
