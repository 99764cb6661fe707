import { COLOURS, api, badge, chart, el, half, number, quiet, section, table, text, tiles, time } from './parts.js';

const RANGES_NAMED = 8;
const span = ({ from, to }) => (from === to ? `${from}` : `${from}-${to}`);

const size = (ranges) => ranges.reduce((sum, range) => sum + range.to - range.from + 1, 0);

/** A bar from the lowest offset to the head: green where received, red where missing, amber where awaited. Grey stands for green when a row lists only some of its gaps. */
function offsetMap({ lowestOffset, highestOffset, ranges, lag, missing, unlisted }) {
  const low = Math.min(lowestOffset ?? Infinity, ranges[0]?.from ?? Infinity);
  const high = Math.max(highestOffset ?? -1, ranges.at(-1)?.to ?? -1);
  const first = Number.isFinite(low) ? low : 0;
  const mark = (kind, range, title) => {
    const node = el('span', { class: kind, title });
    node.style.left = `${100 * (range.from - first) / (high + lag + 1 - first)}%`;
    node.style.width = `${100 * (range.to - range.from + 1) / (high + lag + 1 - first)}%`;
    return node;
  };
  return el('div', { class: unlisted || missing > size(ranges) ? 'map partial' : 'map' }, ranges.map((range) => mark('gap', range, `missing ${span(range)}`)),
    lag ? mark('lag', { from: high + 1, to: high + lag }, `${lag} not yet delivered`) : null);
}

/** Batches are reported when they go quiet. Until then, the diagnosis tells of their recent gaps. */
function activeBatches(diagnosis) {
  const { ranges: gaps = [], value = 0 } = diagnosis.findings.find((finding) => finding.code === 'GAP') ?? {};
  const idOf = (range) => range.batchId ?? diagnosis.batchId;
  const ids = new Set([diagnosis.batchId, ...gaps.map(idOf)].filter((id) => id !== undefined));
  return [...ids].map((batchId) => {
    const ranges = gaps.filter((range) => idOf(range) === batchId);
    const newest = batchId === diagnosis.batchId && diagnosis.offsetWatermark !== undefined;
    const highestOffset = newest ? diagnosis.offsetWatermark : ranges.at(-1)?.to;
    const lowestOffset = Math.max(0, Math.min(ranges[0]?.from ?? Infinity, highestOffset - diagnosis.expected + 1));
    return { batchId, status: 'ACTIVE', ranges, lowestOffset, highestOffset, lag: newest ? diagnosis.lag : 0, missing: size(ranges), unlisted: value - size(gaps) };
  }).filter((batch) => batch.highestOffset !== undefined);
}

function batches(merchant) {
  const { diagnosis } = merchant;
  const recent = diagnosis && merchant.status !== 'SILENT' ? activeBatches(diagnosis) : [];
  // A finding goes on naming gaps for a while after their batch was reported.
  const tells = (report, batch) => report.batchId === batch.batchId && (report.reportedAt >= diagnosis.windowEnd
    || (batch.batchId !== diagnosis.batchId && batch.ranges.every((gap) => report.ranges.some(({ from, to }) => from <= gap.from && gap.to <= to))));
  const active = recent.filter((batch) => !merchant.batches.some((report) => tells(report, batch)));
  const rows = [...active, ...merchant.batches].slice(0, 50).map((batch) => [
    text(batch.batchId ?? 'all'), badge(batch.status),
    batch.status === 'ACTIVE' ? `to ${batch.highestOffset}` : batch.highestOffset === undefined ? 'none' : `${batch.lowestOffset}-${batch.highestOffset}`,
    offsetMap(batch), number(batch.missing) + (batch.unlisted ? '+' : ''), number(batch.lag),
    el('span', { class: 'ranges' }, batch.ranges.slice(0, RANGES_NAMED).map(span).join(', ') + (batch.ranges.length > RANGES_NAMED ? ', …' : '')),
  ]);
  return section('Batches', table(['batch', 'status', 'offsets', 'received, missing (red) and awaited (amber)', 'missing', 'lag', 'missing offsets'], rows, 'No batch yet.'),
    el('p', { class: 'quiet' }, 'An active batch shows the first gaps of the last few minutes. ',
      recent[0]?.unlisted ? `${number(recent[0].unlisted)} more are missing than the finding names; each batch lists its own once it is quiet. ` : '',
      'A grey bar may have gaps that are not drawn. ',
      el('a', { href: `api/owed.csv?${new URLSearchParams({ merchant: merchant.merchantId })}` }, 'Export all that quiet batches owe (CSV)')));
}

function features({ latency, features: { lastIntervalMs, recentAmounts, channels } = {}, riskScore, rulesVersion }) {
  const rows = [
    ['latency', latency && `p50 ${latency.p50Ms} ms, p95 ${latency.p95Ms} ms, p99 ${latency.p99Ms} ms, highest ${latency.maxMs} ms`],
    ['risk score', riskScore],
    ['last interval', lastIntervalMs === undefined ? undefined : `${number(lastIntervalMs)} ms`],
    ['recent amounts', recentAmounts && `mean ${number(recentAmounts.mean)}, variance ${number(recentAmounts.variance)}`],
    ['channels, last hour', channels && text(Object.entries(channels).map(([name, count]) => `${name} ${number(count)}`).join(', '))],
    ['rules', rulesVersion && text(rulesVersion)],
  ];
  return table(['feature', 'value'], rows.filter(([, value]) => value !== undefined), 'None.');
}

function draw(id, merchant) {
  const title = el('h1', {}, text(id));
  if (!merchant) return [title, section('Unknown merchant', quiet('No row of this merchant has been read. Ids are case-sensitive.'))];
  const { standing = { tier: 'LOW', floor: 'LOW', strikes: 0 }, diagnosis, trend } = merchant;
  const line = (label, key, colour, more) => ({ label, colour, value: (point) => point[key], ...more });
  return [
    title,
    tiles(['status', merchant.status, merchant.status], [`tier; floor ${standing.floor}`, standing.tier], [standing.hold ? 'strikes; on hold' : 'strikes', standing.strikes],
      ['received of expected', diagnosis ? `${number(diagnosis.received)} / ${number(diagnosis.expected)}` : '–'], ['overdue', number(diagnosis?.overdue) ?? '–'], ['lag', number(diagnosis?.lag) ?? '–']),
    half('Why it has or has not moved', el('ul', {}, merchant.reasons.map((reason) => el('li', {}, text(reason))))),
    half(diagnosis ? ['Findings at ', time(diagnosis.windowEnd)] : 'Findings',
      table(['finding', 'what it means'], (diagnosis?.findings ?? []).map((finding) => [badge(finding.severity, finding.code), text(finding.message)]), 'None.')),
    half('Expected against received, per window', chart(trend, 'at', [line('received', 'received', COLOURS.good), line('expected', 'expected', COLOURS.soft, { borderDash: [4, 3], backgroundColor: '#c5303055', fill: 0 })])),
    half('Latency', chart(trend.filter((point) => point.p95Ms !== undefined), 'at', [line('p95, ms', 'p95Ms', COLOURS.blue)])),
    batches(merchant),
    section('Strikes, commands and decisions, the newest first',
      table(['at', 'what', 'why'], merchant.timeline.toReversed().map((entry) => [time(entry.at), badge(entry.kind === 'DECISION' ? entry.what.split(' ')[0] : entry.kind, entry.what), text(entry.detail)]), 'None.')),
    section('Features', features(diagnosis ?? {})),
  ];
}

export const merchantPage = (id) => ({ load: () => api('merchant', { id }), draw: (merchant) => draw(id, merchant) });
