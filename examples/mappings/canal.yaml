# Canal's flat messages (canal.mq.flatMessage=true), each with one or more rows.
input:
  record: /data/*
  only:
    /type: INSERT
    /table: transactions
  fields:
    merchantId: /data/*/mch_id
    timestamp: /es
    batchId: [/data/*/terminal_id, /data/*/settle_date, /data/*/batch_no]
    offset: /data/*/trace_no
    status: /data/*/result
  values:
    status: {APPROVED: SUCCESS, "*": FAILED}
