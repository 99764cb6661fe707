import { api, badge, el, link, number, quiet, section, table, text, time } from './parts.js';

const TIERS = ['LOW', 'MEDIUM', 'HIGH', 'BLOCKED'];

function decisions(title, total, rows) {
  return section(`${title} (${rows.length < total ? `${rows.length} of ` : ''}${number(total)})`,
    table(['at', 'merchant', 'status', 'move', 'trigger', 'why'],
      rows.map((row) => [time(row.updatedAt), link(row.merchantId), badge(row.status, [row.status, row.reason].join(' ')), badge('', `${row.fromTier} → ${row.toTier}`), row.trigger, text(row.message)]), 'None.'));
}

export function migrationsPage() {
  const [from, to] = [0, 1].map(() => el('input', { type: 'datetime-local' }));
  const utc = (input) => (input.value ? `${input.value}:00Z` : '');
  return {
    controls: [el('label', {}, 'From ', from), el('label', {}, 'to ', to), el('span', { class: 'quiet' }, 'UTC; empty for no limit')],
    load: () => Promise.all(['', 'FAILED'].map((status) => api('decisions', { from: utc(from), to: utc(to), status, limit: 50 }))),
    draw: ([all, failed]) => [
      decisions('Pending now, the oldest first', all.pendingCount, all.pending),
      decisions('Failed in the period', failed.total, failed.decisions),
      section('Completed moves in the period',
        table(['from ↓ to →', ...TIERS], TIERS.map((left) => [left, ...TIERS.map((entered) => number(all.matrix[left]?.[entered]) ?? '·')])),
        all.completeSince && quiet(['Decisions from before ', time(all.completeSince), ' are not counted.'])),
      decisions('All decisions in the period', all.total, all.decisions),
    ],
  };
}

function place({ file, line, topic, partition, offset, messageId }) {
  return file ? `${file}:${line}` : messageId ? `${topic}@${messageId}` : `${topic}-${partition}@${offset}`;
}

export const deadLettersPage = () => ({
  load: () => api('dead-letters'),
  draw: (causes) => [
    section('Dead letters by cause',
      table(['count', 'reason', 'counted', 'cause', 'newest at', 'its message'],
        causes.map(({ count, reason, accepted, example }) => [number(count), reason, accepted ? 'yes' : 'no', text(example.message), text(place(example.source)), text(example.payload.slice(0, 200))]),
        'No message was rejected.')),
  ],
});
