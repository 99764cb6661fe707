# Debezium's JSON change events of a table of transactions. With schemas.enable=true, put /payload before each pointer.
input:
  record: /after
  # Inserts only. An update of a row would count as a duplicate of it.
  only:
    /op: c
  fields:
    merchantId: /after/mch_id
    timestamp: /source/ts_ms
    batchId: [/after/terminal_id, /after/settle_date, /after/batch_no]
    offset: /after/trace_no
    status: /after/result
  values:
    status: {APPROVED: SUCCESS, "*": FAILED}
