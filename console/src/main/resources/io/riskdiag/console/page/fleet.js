import { COLOURS, api, badge, chart, el, half, link, number, quiet, section, select, table, text, tiles, time } from './parts.js';

function findings(line) {
  if (line.status === 'SILENT') return ['no diagnosis', ...(line.lastWindowEnd ? [' since ', time(line.lastWindowEnd)] : [' of late'])];
  return line.findings.map((finding) => el('div', {}, badge(finding.severity, finding.code), ' ', text(finding.message)));
}

function overview(fleet) {
  const now = fleet.latest;
  if (!now) return [];
  const lit = (count, status) => [number(count), count ? status : ''];
  const area = (label, colour) => ({ label, colour, value: (row) => row[label], fill: 'stack', borderWidth: 0 });
  return [
    tiles(['critical', ...lit(now.critical, 'CRITICAL')], ['warning', ...lit(now.warning, 'WARNING')], ['healthy', ...lit(now.healthy, 'HEALTHY')],
      ['silent', number(fleet.silent)], ['background loss', `${(100 * now.lossRate).toFixed(2)}%`],
      [now.guard ? 'guard: no strikes' : 'guard', now.guard ? 'on' : 'off', now.guard ? 'CRITICAL' : '']),
    half('Merchants by status', chart(fleet.history, 'windowEnd', [area('critical', COLOURS.bad), area('warning', COLOURS.warn), area('healthy', '#9fd0b8')], { stacked: true })),
    half('Incidents of the platform',
      quiet('During an incident, and for one window after it, the guard keeps merchants from getting strikes.'),
      table(['from', 'to', 'affected', 'stalled'], fleet.incidents.slice(0, 6).map((one) => [time(one.from), time(one.to), number(one.mostAffected), number(one.mostStalled)]), 'None in this period.')),
  ];
}

export function fleetPage() {
  const search = el('input', { type: 'search', placeholder: 'Search merchants', 'aria-label': 'Search merchants' });
  const status = select('Status', { 'Any status': '', Critical: 'CRITICAL', Warning: 'WARNING', Silent: 'SILENT', Healthy: 'HEALTHY' });
  return {
    controls: [search, status],
    showsFleet: true,
    load: async () => ({ filtered: Boolean(search.value || status.value), ...await api('merchants', { q: search.value.trim(), status: status.value, limit: 50 }) }),
    draw: ({ filtered, total, merchants }, fleet) => [
      ...(filtered ? [] : overview(fleet)),
      section(`Merchants, the worst first (${merchants.length < total ? `${merchants.length} of ` : ''}${number(total)})`,
        table(['merchant', 'status', 'tier', 'strikes', 'findings'],
          merchants.map((line) => [link(line.merchantId), badge(line.status), line.tier + (line.hold ? ', on hold' : ''), line.strikes, findings(line)]),
          filtered ? 'No merchant matches.' : 'No merchant yet.')),
    ],
  };
}
