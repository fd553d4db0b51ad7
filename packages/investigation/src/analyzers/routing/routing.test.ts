import { expect, it } from '@jest/globals';
import { object } from '../../testing/builders.ts';
import { app, listCauses, repeated, runReport, selector } from '../../testing/systems.ts';

const web = app('web', { env: { CART_ADDR: 'cart:8080' } });
const ports = (fields) => ({
  service: { ports: [{ name: 'http', port: 8080, target: '8080', protocol: 'TCP', ...fields }] },
});
const ingress = (service, port) => object('Ingress', 'door', { routes: [{ path: '/', service, port }] });
const classed = (fields) => ({ ...ingress('cart', '8080'), className: 'nginx', hasAddress: false, ...fields });
const policy = (name, fields) =>
  object('NetworkPolicy', name, { selector: [], ingress: null, egress: null, ...fields });
const from = (name, port = '8080') => [
  { peers: [{ pods: selector({ app: name }), namespaces: null, cidr: null }], ports: [{ port, protocol: 'TCP' }] },
];

it.each([
  ['service-selector cart', [app('cart', { service: { selector: selector({ app: 'carts' }) } })]],
  [
    'service-selector cart',
    [app('cart', { service: { selector: selector({ app: 'cache' }) } }), app('cache', { port: 6379 })],
  ],
  ['service-port cart', [app('cart', ports({ target: '9090' }))]],
  ['service-port cart', [app('cart', ports({ target: 'http' }))]],
  ['service-port cart', [app('cart', ports({ port: 8081 }))]],
  ['service-protocol cart', [app('cart', ports({ protocol: 'UDP' }))]],
  ['ingress-broken door', [app('cart'), ingress('cart', '80')]],
  ['ingress-broken door', [app('cart'), ingress('carts', '8080')]],
  ['ingress-broken door', [app('cart'), classed({}), object('IngressClass', 'traefik', {})]],
  ['network-policy closed', [app('cart'), policy('closed', { ingress: [] })]],
  [
    'network-policy narrow',
    [app('cart'), policy('closed', { ingress: [] }), policy('narrow', { ingress: from('web', '80') })],
  ],
  ['network-policy no-dns', [app('cart'), policy('no-dns', { egress: from('cart') })]],
])('finds %s (%#), from the namespace and from a workload that it affects', async (finding, objects) => {
  expect(await listCauses([web, ...objects])).toEqual([finding]);
  expect(await listCauses([web, ...objects], { target: finding.startsWith('ingress') ? 'cart' : 'web' })).toEqual([
    finding,
  ]);
});

it.each([
  ['a Service that was left behind', [object('Service', 'old', { selector: selector({ app: 'old' }) })]],
  [
    'a Service for a role that no pod has',
    [object('Service', 'cart-standby', { selector: selector({ app: 'cart', role: 'standby' }) })],
  ],
  [
    'a pod that declares only the port that is scraped',
    [
      app('search', { container: { ports: [{ name: 'metrics', port: 9090, protocol: 'TCP' }] } }),
      app('front', { env: { SEARCH_ADDR: 'search:8080' } }),
    ],
  ],
  ['a sound Ingress', [ingress('cart', '8080')]],
  ['an Ingress whose class exists', [classed({}), object('IngressClass', 'nginx', {})]],
  ['an Ingress that is served with no class object', [classed({ hasAddress: true })]],
  ['a policy that another opens', [policy('closed', { ingress: [] }), policy('open', { ingress: from('web') })]],
])('finds nothing in %s', async (_, objects) => {
  expect(await listCauses([web, app('cart'), ...objects])).toEqual([]);
});

it('blames a server that listens on loopback, once a caller is refused', async () => {
  const cart = app('cart', { log: 'listening on 127.0.0.1:8080' });
  const log = repeated('ERROR dial tcp cart:8080: connect: connection refused');
  const { findings } = await runReport([cart, app('web', { env: { CART_ADDR: 'cart:8080' }, log })]);
  expect(findings).toMatchObject([
    { resource: { kind: 'Deployment', name: 'cart' }, rootCause: expect.stringContaining('127.0.0.1:8080') },
  ]);
  expect(await listCauses([cart, web])).toEqual([]);
});

const NOTATIONS = {
  yaml: (name, to) => `  - id: ${name}\n    uri: lb://${to}\n    predicates:\n      - Path=/api/${name}/**`,
  properties: (name, to, at) => `gateway.routes[${at}].id=${name}\ngateway.routes[${at}].uri=http://${to}:8080`,
  nginx: (name, to) => `location /${name}/ {\n  proxy_pass http://${to}:8080;\n}`,
};

it.each(Object.keys(NOTATIONS))('reads routes written as %s', async (notation) => {
  const names = ['cart', 'search', 'reviews'];
  const system = (...targets) => [
    ...names.map((name) => app(name)),
    app('front', { spec: { volumes: [{ name: 'routes', from: [{ kind: 'ConfigMap', name: 'routes' }] }] } }),
    object('ConfigMap', 'routes', {
      data: { routes: names.map((name, at) => NOTATIONS[notation](name, targets[at], at)).join('\n') },
    }),
  ];
  expect(await listCauses(system(...names))).toEqual([]);
  expect(await listCauses(system('search', 'search', 'reviews'))).toEqual(['route-misdirected cart']);
});
