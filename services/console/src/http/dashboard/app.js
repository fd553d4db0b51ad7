import { get, post, signedIn, signIn, signOut, watch } from './api.js';
import { h, p, section } from './elements.js';
import { incidentView } from './incident.js';
import { listView } from './list.js';

const REFRESH_PAUSE_MS = 1000;
const $ = (selector) => document.querySelector(selector);
const show = (...children) => $('main').replaceChildren(h('div', {}, children));

/** The person who is signed in, and the switch that ends their stream. */
let session;
let shown = '';
let loadFailed = false;
let timer;

function report(message = '') {
  Object.assign($('#problem'), { textContent: message, hidden: !message });
}

function askForToken(message) {
  session?.stream.abort();
  session = undefined;
  shown = '';
  signOut();
  report(message);
  $('#who').textContent = $('#link').textContent = '';
  $('#sign-out').hidden = true;
  const input = h('input', {
    type: 'password',
    required: true,
    size: 48,
    ariaLabel: 'Token',
    autocomplete: 'current-password',
  });
  const onsubmit = (event) => {
    event.preventDefault();
    signIn(input.value.trim());
    void begin();
  };
  show(
    section(
      'Sign in',
      h('form', { className: 'row', onsubmit }, input, h('button', { className: 'primary' }, 'Sign in')),
      p(
        'faint',
        'Paste a token. It is kept in this tab only. The first is in the file admin-token, in the data folder of dod up. This makes your own:',
      ),
      h('pre', {}, 'dod token create you@example.com --role admin'),
    ),
  );
  input.focus();
}

async function act(id, verb, body, question) {
  if (question && !confirm(question)) return;
  report();
  await post(`/incidents/${id}/${verb}`, body).catch((error) => report(error.message));
  await load();
}

async function load() {
  const { hash } = location;
  const viewing = session;
  if (!viewing) return;
  const id = /^#\/incidents\/([\w-]+)$/.exec(hash)?.[1];
  const all = hash === '#/all';
  try {
    const data = await get(id ? `/incidents/${id}` : `/incidents?limit=200&state=${all ? 'all' : 'open'}`);
    if (hash !== location.hash || viewing !== session) return;
    if (loadFailed) report();
    loadFailed = false;
    // Drawing what has not changed would drop the reader's selection and focus.
    const drawn = hash + JSON.stringify(data);
    if (drawn === shown) return;
    shown = drawn;
    show(id ? incidentView(data, viewing.role !== 'viewer' && ((...what) => act(id, ...what))) : listView(data, all));
  } catch (error) {
    loadFailed = true;
    if (error.status === 401) askForToken(error.message);
    else report(error.message);
  }
}

/** However many events a storm brings, the view loads once a second at most. */
function loadSoon() {
  timer ??= setTimeout(() => {
    timer = undefined;
    void load();
  }, REFRESH_PAUSE_MS);
}

async function begin() {
  try {
    const me = await get('/me');
    session?.stream.abort();
    session = { ...me, stream: new AbortController() };
  } catch (error) {
    askForToken(error.message);
    return;
  }
  $('#who').textContent = `${session.name} (${session.role})`;
  $('#sign-out').hidden = false;
  void watch(session.stream.signal, loadSoon, (text) => {
    $('#link').textContent = text;
  });
  await navigate();
}

async function navigate() {
  if (!session) return;
  shown = '';
  report();
  show(p('faint', 'Loading…'));
  await load();
  if (loadFailed && session && !shown) show(h('a', { href: '#/' }, '← Incidents'));
}

$('#sign-out').onclick = () => askForToken();
addEventListener('hashchange', () => void navigate());
if (signedIn()) void begin();
else askForToken();
