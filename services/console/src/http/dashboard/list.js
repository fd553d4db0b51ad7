import { h, incidentLink, p, section, span, table, when } from './elements.js';

function note({ planStatus, ackedBy, parentId }) {
  if (planStatus?.startsWith('awaits')) return span('warning', 'Plan to approve');
  return span('faint', (ackedBy && `With ${ackedBy}`) || (parentId && `Linked to ${parentId}`));
}

function nothing(all) {
  if (!all)
    return section(
      'No open incidents',
      p('', 'Any that have ended are under ', h('a', { href: '#/all' }, 'All'), '.'),
      connect(),
    );
  return section('No incidents yet', connect());
}

function connect() {
  return [
    p(
      'faint',
      'An incident opens when an alert arrives. Alertmanager posts to this address, with the ingest token. dod up prints a receiver to paste.',
    ),
    h('pre', {}, new URL('webhook/alertmanager', location.href).href),
  ];
}

export function listView({ items, total }, all) {
  const tab = (href, text, current) => h('a', { href, ariaCurrent: String(current) }, text);
  const rows = items.map((one) => [
    incidentLink(one.id),
    span(one.severity, one.severity),
    one.state,
    one.title,
    note(one),
    when(one.createdAt),
  ]);
  const count = items.length < total ? `The newest ${items.length} of ${total}` : `${total} ${all ? 'in all' : 'open'}`;
  return [
    h('h1', {}, 'Incidents'),
    h('nav', { className: 'row' }, tab('#/', 'Open', !all), tab('#/all', 'All', all)),
    total === 0
      ? nothing(all)
      : section(count, table(['Id', 'Severity', 'State', 'Title', 'Note', 'Opened'], 'Title', rows)),
  ];
}
