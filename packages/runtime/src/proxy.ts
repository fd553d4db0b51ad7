// HTTPS_PROXY, HTTP_PROXY and NO_PROXY, read as Go programs such as kubectl read them.
import type { Agent } from 'node:http';
import { BlockList, isIP } from 'node:net';

type Variables = Record<string, string | undefined>;

const LOOPBACK = 'localhost,127.0.0.0/8,::1';

/** An entry is `*`, a domain with its subdomains, an address or a CIDR range. A domain or address may have a port. */
function isExempt(entry: string, host: string, port: string): boolean {
  const [, range = '', prefix] = /^([^/]*)\/(\d+)$/.exec(entry) ?? [];
  if (isIP(range)) {
    const family = isIP(range) === 6 ? 'ipv6' : 'ipv4';
    if (isIP(host) !== isIP(range) || Number(prefix) > (family === 'ipv6' ? 128 : 32)) return false;
    const list = new BlockList();
    list.addSubnet(range, Number(prefix), family);
    return list.check(host, family);
  }
  const [, name = '', onlyPort = port] = isIP(entry) ? ['', entry] : (/^\[?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? []);
  const domain = name.replace(/^\*?\./, '');
  return entry === '*' || (onlyPort === port && (host === domain || host.endsWith(`.${domain}`)));
}

/** The proxy through which a URL is reached, if any. This machine is always reached directly. */
export function findProxyUrl(url: URL, variables: Variables = process.env): string | undefined {
  const read = (name: string): string => variables[name] || variables[name.toLowerCase()] || '';
  const isSecure = url.protocol === 'https:' || url.protocol === 'wss:';
  const proxy = read(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY').trim();
  if (!proxy) return undefined;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const entries = `${LOOPBACK},${read('NO_PROXY')}`.toLowerCase().match(/[^,\s]+/g) ?? [];
  if (entries.some((entry) => isExempt(entry, host, url.port || (isSecure ? '443' : '80')))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

const agents = new Map<string, Agent>();

/** The agent that takes a request through its proxy, or undefined when it has none. */
export async function getProxyAgent(url: URL): Promise<Agent | undefined> {
  const proxy = findProxyUrl(url);
  if (!proxy) return undefined;
  if (!URL.canParse(proxy)) throw new Error('HTTPS_PROXY or HTTP_PROXY is not a valid address');
  const key = url.protocol + proxy;
  const { HttpProxyAgent, HttpsProxyAgent } = await import('./proxy-agents.ts');
  const ProxyAgent = url.protocol === 'http:' ? HttpProxyAgent : HttpsProxyAgent;
  if (!agents.has(key)) agents.set(key, new ProxyAgent(proxy, { keepAlive: true }));
  return agents.get(key);
}
