import { api } from './parts.js';
import { fleetPage } from './fleet.js';
import { merchantPage } from './merchant.js';
import { deadLettersPage, migrationsPage } from './records.js';

const REFRESH_MS = 5000;
const main = document.querySelector('main');
const banner = document.querySelector('#freshness');
let page;
let turn = 0;
let shown;

function route() {
  const [, name, id] = location.hash.split('/');
  const pages = { merchant: () => merchantPage(decodeURIComponent(id)), migrations: migrationsPage, 'dead-letters': deadLettersPage };
  page = (Object.hasOwn(pages, name) ? pages[name] : fleetPage)();
  shown = null;
  document.querySelector('#controls').replaceChildren(...(page.controls ?? []));
  document.querySelectorAll('nav a').forEach((tab) => tab.toggleAttribute('aria-current', tab.hash === (location.hash || '#/')));
  refresh();
}

async function refresh() {
  const mine = ++turn;
  try {
    const [{ freshness, ...fleet }, data] = await Promise.all([api('fleet'), page.load()]);
    if (mine !== turn) return;
    banner.className = freshness.state;
    banner.textContent = `${freshness.message}${fleet.loading ? ' Older rows are still being read.' : ''} Times are UTC.`;
    // Drawing the same again would take away the user's selection and focus.
    const content = JSON.stringify([data, page.showsFleet && fleet], (key, value) => (key === 'freshness' ? undefined : value));
    if (content === shown) return;
    shown = content;
    main.querySelectorAll('canvas').forEach((canvas) => Chart.getChart(canvas)?.destroy());
    main.replaceChildren(...page.draw(data, fleet));
    main.querySelectorAll('canvas').forEach((canvas) => canvas.draw());
  } catch (error) {
    if (mine !== turn) return;
    banner.className = 'STALE';
    banner.textContent = `Not current: the console does not answer (${error.message}).`;
  }
}

addEventListener('hashchange', route);
document.querySelector('#controls').addEventListener('input', refresh);
setInterval(refresh, REFRESH_MS);
route();
