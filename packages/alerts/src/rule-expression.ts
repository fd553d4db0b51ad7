/** Prometheus links each alert to a graph of its rule. Only the rule is taken: the address is never fetched. */
export const expressionIn = (url: string): string | undefined =>
  new URLSearchParams(url.slice(url.indexOf('?') + 1)).get('g0.expr') ?? undefined;
