// The pieces that all pages are built from. Text only ever becomes text nodes, never markup.

export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children.flat().filter((child) => child !== undefined && child !== null));
  return node;
}

/** Users' text, with what would hide or reorder text spelt out. */
export function text(value) {
  const spell = (found) => `<U+${found.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}>`;
  return el('bdi', {}, String(value ?? '').replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, spell));
}

export const number = (value) => value?.toLocaleString('en-US');
export const time = (iso) => iso && el('time', { datetime: iso }, iso.slice(0, 19).replace('T', ' '));
export const badge = (status, label = status) => el('span', { class: `badge ${status}` }, label);
export const quiet = (words) => el('p', { class: 'quiet' }, words);
export const link = (id) => el('a', { href: `#/merchant/${encodeURIComponent(id)}` }, text(id));
export const section = (title, ...content) => el('section', {}, el('h2', {}, title), ...content);

export function half(title, ...content) {
  const node = section(title, ...content);
  node.className = 'half';
  return node;
}

export function tiles(...all) {
  const tile = ([label, value, status]) => el('div', { class: 'tile' }, el('b', { class: status ?? '' }, value), label);
  return el('div', { class: 'tiles' }, all.map(tile));
}

export function table(headings, rows, whenEmpty) {
  const row = (tag) => (cells) => el('tr', {}, cells.map((cell) => el(tag, {}, cell)));
  return rows.length ? el('table', {}, el('thead', {}, row('th')(headings)), el('tbody', {}, rows.map(row('td')))) : quiet(whenEmpty);
}

export function select(label, choices) {
  return el('select', { 'aria-label': label }, Object.entries(choices).map(([name, value]) => el('option', { value }, name)));
}

export const COLOURS = { good: '#2f7d5b', warn: '#e0a030', bad: '#c53030', soft: '#8a94a3', blue: '#1d5fb4' };

/** Lines over time. A line breaks where its points lie far apart, since nothing is known between them. */
export function chart(points, at, series, { stacked = false } = {}) {
  if (!points.length) return quiet('Nothing to draw yet.');
  const times = points.map((point) => Date.parse(point[at]));
  const steps = times.slice(1).map((ms, i) => ms - times[i]).sort((a, b) => a - b);
  const days = times.at(-1) - times[0] > 86_400_000;
  const clock = (ms) => new Date(ms).toISOString().slice(days ? 5 : 11, times.at(-1) - times[0] < 900_000 ? 19 : 16).replace('T', ' ');
  const canvas = el('canvas', { role: 'img', 'aria-label': `${series.map((line) => line.label).join(', ')} over time` });
  const datasets = series.map(({ value, colour, ...rest }) => ({
    data: points.map((point, i) => ({ x: times[i], y: value(point) ?? null })),
    borderColor: colour, backgroundColor: colour, borderWidth: 1.5, pointRadius: points.length < 30 ? 2 : 0,
    spanGaps: 8 * (steps[steps.length >> 1] ?? 1), ...rest,
  }));
  // A chart takes its size from its place in the page.
  canvas.draw = () => new Chart(canvas, {
    type: 'line',
    data: { datasets },
    options: {
      animation: false, maintainAspectRatio: false, interaction: { mode: 'index', intersect: false },
      scales: { x: { type: 'linear', bounds: 'data', ticks: { callback: clock, maxTicksLimit: 9 } }, y: { stacked, beginAtZero: true, ticks: { precision: 0 } } },
      plugins: { legend: { position: 'bottom', labels: { boxWidth: 12 } }, tooltip: { callbacks: { title: ([item]) => new Date(item.parsed.x).toISOString() } } },
    },
  });
  return el('div', { class: 'chart' }, canvas);
}

/** Gives null for what does not exist. */
export async function api(path, parameters = {}) {
  const answer = await fetch(new URL(`api/${path}?${new URLSearchParams(parameters)}`, location.origin), { signal: AbortSignal.timeout(10_000) });
  if (answer.status === 404) return null;
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}
