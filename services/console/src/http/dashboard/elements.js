// The only place that makes elements. A string child becomes a text node, so no text is ever read as markup.
export function h(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Number.POSITIVE_INFINITY).filter(Boolean));
  return element;
}

export const p = (className, ...children) => h('p', { className }, children);
export const span = (className, text) => h('span', { className }, text);
export const section = (title, ...children) => h('section', {}, h('h2', {}, title), children);
export const incidentLink = (id) => h('a', { href: `#/incidents/${encodeURIComponent(id)}` }, id);
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: 'short', timeStyle: 'medium' });

/** The column named `long` takes the spare width, and wraps. */
export function table(headings, long, rows) {
  const cell = (content, column) => h('td', { className: headings[column] === long ? 'long' : '' }, content);
  const head = headings.map((heading) => h('th', {}, heading));
  return h(
    'table',
    {},
    h('tr', {}, head),
    rows.map((row) => h('tr', {}, row.map(cell))),
  );
}
